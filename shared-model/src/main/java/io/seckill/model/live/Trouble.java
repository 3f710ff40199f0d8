package io.seckill.model.live;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

/** Something that is wrong although its service answers. It is listed for as long as it lasts. */
public record Trouble(
        Kind kind,

        @Doc("The job's name, the provider's, the domain, or the id of the sale or the webhook") @Nullable
        String subject) {

    public enum Kind {
        MYSQL_READ_ONLY("MySQL is read-only", Health.Service.MYSQL),
        MYSQL_DISK_FULL("MySQL's disk is full", Health.Service.MYSQL),
        MYSQL_NOT_COMMITTING("MySQL commits nothing; its disk may be full", Health.Service.MYSQL),
        REDIS_FULL("Redis is at its maxmemory", Health.Service.REDIS),
        RABBITMQ_MEMORY_ALARM("RabbitMQ has a memory alarm", Health.Service.RABBITMQ),
        RABBITMQ_DISK_ALARM("RabbitMQ has a disk alarm", Health.Service.RABBITMQ),
        JOB_FAILING("A background job keeps failing", null),
        JOB_STALLED("A background job has stalled", null),
        SALE_STUCK("A sale's books are locked or damaged", null),
        CLOCK_STEPPED("MySQL's clock has stepped", null),
        WEBHOOK_GONE("A webhook's receiver answered 410, and its events are waiting", null),
        WEBHOOK_FAILING("A webhook's receiver has not taken a message for long", null),
        MAIL_FAILING("The mail server has not taken a message for long", null),
        SMS_FAILING("The SMS gateway has not taken a message for long", null),
        PROVIDER_FAILING("Calls to a payment provider are failing", null),
        REFUND_FAILED("A refund has failed, and is still owed", null),
        PAYMENT_DISPUTED("A payment is disputed", null),
        PAYMENTS_UNEXPLAINED("A provider's statement has lines that the books do not explain", null),
        CERTIFICATE_NOT_RENEWED("The HTTPS certificate could not be renewed; the log says why", null),
        BACKUP_OLD("The last good backup is old", null),
        SHOP_ON_STANDBY("The shop was restored, and waits for an owner to reopen it", null),
        PAYMENTS_UNDECIDED("Payments made after the backup have no order", null),
        /** This and the rest are only sent to staff: the status has other fields for them. */
        SERVICE_DOWN("A service is down", null),
        BOOKS_UNBALANCED("A sale's books do not balance", null),
        MONEY_OWED("Money is owed back to shoppers", null),
        PREFLIGHT_FAILING("A sale that is about to start fails its preflight", null);

        private final String sentence;
        private final Health.@Nullable Service service;

        Kind(String sentence, Health.@Nullable Service service) {
            this.sentence = sentence;
            this.service = service;
        }

        public String sentence() {
            return sentence;
        }

        /** The service that cannot do its work meanwhile. */
        public Health.@Nullable Service service() {
            return service;
        }
    }
}
