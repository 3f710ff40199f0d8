package io.seckill.server;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.netty.channel.EventLoop;
import io.seckill.server.ledger.SaleRow;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.seckill");

    @Test
    void featuresHaveNoCycles() {
        slices().matching("io.seckill.(*).(*)..").should().beFreeOfCycles().check(CODE);
    }

    @Test
    void theModelAndTheDatabaseModuleUseNothingElseOfOurs() {
        noClasses()
                .that()
                .resideInAPackage("io.seckill.model..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.seckill.db..", "io.seckill.server..", "io.vertx..")
                .check(CODE);
        noClasses()
                .that()
                .resideInAPackage("io.seckill.db..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.seckill.model..", "io.seckill.server..")
                .check(CODE);
    }

    @Test
    void theLedgerKnowsNothingOfRedisTheBrokerOrHttp() {
        noClasses()
                .that()
                .resideInAPackage("..server.ledger..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("com.rabbitmq..", "io.vertx..", "..server.web..", "..server.stock..")
                .check(CODE);
    }

    @Test
    void theRulesKnowOnlyThemselvesAndTheModel() {
        noClasses()
                .that()
                .resideInAPackage("..server.books..")
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages(
                        "..server.books..",
                        "io.seckill.model..",
                        "java.lang..",
                        "java.math..",
                        "java.time..",
                        "java.util..",
                        "org.jspecify..")
                .check(CODE);
    }

    @Test
    void onlyVertxMakesThreadsAndOnlyFlywaySpeaksJdbc() {
        noClasses()
                .that()
                .resideInAPackage("io.seckill.server..")
                .and()
                .resideOutsideOfPackage("..server.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.sql..")
                .orShould()
                .dependOnClassesThat(assignableTo(ExecutorService.class).and(not(equivalentTo(EventLoop.class))))
                .orShould()
                .callMethod(Thread.class, "start")
                .check(CODE);
    }

    @Test
    void onlyThePolicyAndTheRehearsalsThemselvesAskWhatKindOfSaleItIs() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..server.rehearsal..")
                .should()
                .callMethod(SaleRow.class, "pipeline")
                .orShould()
                .callMethod(SaleRow.class, "rehearsalShoppers")
                .check(CODE);
    }

    @Test
    void everyPackageIsCheckedForNulls() {
        assertThat(CODE.stream().map(JavaClass::getPackage).distinct())
                .allMatch(each -> each.isAnnotatedWith(NullMarked.class));
    }
}
