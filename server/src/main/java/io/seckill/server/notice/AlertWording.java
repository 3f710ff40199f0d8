package io.seckill.server.notice;

import io.seckill.model.account.Language;
import io.seckill.model.live.Trouble;
import io.seckill.model.notice.NoticeKind;
import io.seckill.server.channel.Letter;
import io.seckill.server.outbox.Alert;
import java.time.ZoneId;
import java.util.List;

/** The words in which staff are told of a trouble. */
final class AlertWording {
    private AlertWording() {}

    static Letter of(NoticeKind kind, Alert alert, Language language, ZoneId zone) {
        Trouble trouble = alert.trouble();
        String since = Wording.time(alert.beganAtMillis(), zone, language);
        boolean over = kind == NoticeKind.TROUBLE_OVER;
        String what = (language == Language.ZH
                        ? chinese(trouble.kind())
                        : trouble.kind().sentence())
                + (trouble.subject() == null ? "" : " (" + trouble.subject() + ")");
        if (language == Language.ZH) {
            return over
                    ? Letter.of(language, "已解除：" + what, List.of("以下问题已解除：" + what + "。", "开始时间：" + since), null)
                    : Letter.of(
                            language,
                            "需要处理：" + what,
                            List.of(what + "。", "开始时间：" + since, "详情请查看控制台。问题解除时会再通知一次。"),
                            null);
        }
        return over
                ? Letter.of(
                        language,
                        "Over: " + what,
                        List.of("This trouble is over: " + what + ".", "It began on " + since + "."),
                        null)
                : Letter.of(
                        language,
                        "Trouble: " + what,
                        List.of(
                                what + ".",
                                "It began on " + since + ".",
                                "The console shows more. One more message follows when it is over."),
                        null);
    }

    private static String chinese(Trouble.Kind kind) {
        return switch (kind) {
            case MYSQL_READ_ONLY -> "MySQL 处于只读状态";
            case MYSQL_DISK_FULL -> "MySQL 的磁盘已满";
            case MYSQL_NOT_COMMITTING -> "MySQL 无法提交，磁盘可能已满";
            case REDIS_FULL -> "Redis 内存已满";
            case RABBITMQ_MEMORY_ALARM -> "RabbitMQ 内存告警";
            case RABBITMQ_DISK_ALARM -> "RabbitMQ 磁盘告警";
            case JOB_FAILING -> "后台任务持续失败";
            case JOB_STALLED -> "后台任务已停滞";
            case SALE_STUCK -> "一场秒杀的账目被锁定或已损坏";
            case CLOCK_STEPPED -> "MySQL 的时钟发生跳变";
            case WEBHOOK_GONE -> "Webhook 接收方返回了 410，事件正在积压";
            case WEBHOOK_FAILING -> "Webhook 接收方长时间未接收消息";
            case MAIL_FAILING -> "邮件服务器长时间未接收邮件";
            case SMS_FAILING -> "短信网关长时间未接收短信";
            case PROVIDER_FAILING -> "调用支付渠道持续失败";
            case REFUND_FAILED -> "有退款失败，款项仍待退还";
            case PAYMENT_DISPUTED -> "有付款存在争议";
            case PAYMENTS_UNEXPLAINED -> "支付渠道的对账单中有账目无法解释的记录";
            case CERTIFICATE_NOT_RENEWED -> "HTTPS 证书续期失败，原因见日志";
            case BACKUP_OLD -> "最近一次成功的备份已过旧";
            case SHOP_ON_STANDBY -> "店铺已从备份恢复，等待店主重新开放";
            case PAYMENTS_UNDECIDED -> "备份之后的部分付款没有对应订单";
            case SERVICE_DOWN -> "有服务无法连接";
            case BOOKS_UNBALANCED -> "一场秒杀的账目不平";
            case MONEY_OWED -> "有款项需要退还给顾客";
            case PREFLIGHT_FAILING -> "一场即将开始的秒杀未通过开售检查";
        };
    }
}
