package io.seckill.console.settings;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.model.Ids;
import io.seckill.model.Role;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.sale.SaleState;
import io.seckill.model.staff.LogEntry;
import io.seckill.model.staff.LogEntry.FieldChange;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An entry of the change log in the merchant's words. */
final class ChangeWords {
    private static final Map<String, Class<? extends Enum<?>>> CONSTANTS = Map.of(
            "state",
            SaleState.class,
            "role",
            Role.class,
            "captcha",
            CaptchaKind.class,
            "allocation",
            Allocation.class,
            "kind",
            CampaignKind.class);

    private ChangeWords() {}

    static String headline(LogEntry entry) {
        String action = Messages.route(entry.route(), entry.summary()).split(": ", 2)[0];
        // A limit or a switch is named by its route, and an order by its number.
        String subject = entry.subject().matches("[A-Z]+ /\\S*")
                ? Messages.route(entry.subject(), "")
                : entry.targets().stream()
                        .filter(id -> id.startsWith(Ids.ORDER_PREFIX))
                        .findFirst()
                        .orElse(entry.subject());
        return subject.isEmpty() ? action : action + " · " + subject;
    }

    static String values(LogEntry entry) {
        return entry.changes().stream()
                .map(change ->
                        field(change) + " " + (change.before() == null ? "" : value(change, change.before()) + " → ")
                                + value(change, change.after()))
                .collect(Collectors.joining(" · "))
                .replace('\n', ' ');
    }

    static String field(FieldChange change) {
        return change.part().isEmpty() ? name(change.field()) : name(change.field()) + " (" + change.part() + ")";
    }

    static String value(FieldChange change, @Nullable String value) {
        if (value == null) {
            return Formats.NONE;
        }
        if (value.matches("\\d{1,18}")
                && change.currency() != null
                && change.currency().matches("[A-Za-z]{3}")) {
            return Formats.money(Long.parseLong(value), change.currency().toUpperCase(Locale.ROOT));
        }
        if (value.matches("\\d{1,9}") && change.field().endsWith("Seconds")) {
            return Formats.length(Duration.ofSeconds(Long.parseLong(value)));
        }
        return switch (value) {
            case "true" -> tr("Yes");
            case "false" -> tr("No");
            case "(hidden)" -> tr("(hidden)");
            default -> change.field().endsWith("At") ? time(value) : constant(change.field(), value);
        };
    }

    private static String time(String value) {
        try {
            return Formats.dateTime(OffsetDateTime.parse(value).toInstant());
        } catch (DateTimeParseException e) {
            return value;
        }
    }

    private static String constant(String field, String value) {
        return Stream.ofNullable(CONSTANTS.get(field))
                .<Enum<?>>flatMap(type -> Stream.of(type.getEnumConstants()))
                .filter(constant -> constant.name().equalsIgnoreCase(value))
                .findFirst()
                .map(Messages::label)
                .orElse(value);
    }

    /** A field that is not named here is spelled out: maxInFlight reads "Max in flight". */
    private static String name(String field) {
        return switch (field) {
            case "name" -> tr("Name");
            case "username" -> tr("User name");
            case "description" -> tr("Description");
            case "sku" -> tr("SKU");
            case "size", "option" -> tr("Size");
            case "colour" -> tr("Colour");
            case "priceMinor" -> tr("Price");
            case "amountMinor" -> tr("Amount");
            case "shippingMinor" -> tr("Delivery");
            case "taxMinor" -> tr("Tax");
            case "currency" -> tr("Currency");
            case "stock" -> tr("Stock");
            case "householdLimit" -> tr("Limit per household");
            case "evenIfOverLimit" -> tr("Even if that household is at its limit");
            case "refund" -> tr("Refund the paid orders");
            case "ban" -> tr("Ban the accounts");
            case "lobbyOpensAt" -> tr("The lobby opens");
            case "claimSeconds" -> tr("Time to claim a turn");
            case "oldShopIsGone" -> tr("The old shop is gone");
            case "delta" -> tr("Units added");
            case "restock" -> tr("Back into stock");
            case "archived" -> tr("Archived");
            case "pictureUrls" -> tr("Pictures");
            case "created" -> tr("products|New");
            case "updated" -> tr("Updated");
            case "unchanged" -> tr("Unchanged");
            case "state" -> tr("State");
            case "kind" -> tr("Kind");
            case "draft" -> tr("Draft");
            case "startsAt" -> tr("Start");
            case "endsAt" -> tr("noun|End");
            case "expiresAt" -> tr("Until");
            case "zone", "timeZone" -> tr("Time zone");
            case "maxQuantity" -> tr("Units per order");
            case "slotLimit" -> tr("Limit per slot");
            case "campaignLimit" -> tr("Limit over all");
            case "paymentWindowSeconds" -> tr("Time to pay");
            case "maxLapsedHolds" -> tr("Unpaid orders allowed");
            case "captcha" -> tr("Captcha");
            case "requiresAddress" -> tr("Needs an address");
            case "allocation" -> tr("Who wins");
            case "waitlist" -> tr("Waitlist");
            case "unlisted" -> tr("Unlisted");
            case "role" -> tr("Role");
            case "password" -> tr("Password");
            case "enabled" -> tr("Switched on");
            case "url" -> tr("Web address");
            case "events" -> tr("Events");
            case "perSecond" -> tr("Requests a second");
            case "burst" -> tr("Burst");
            case "target" -> tr("Banned");
            case "reason" -> tr("Reason");
            case "reference" -> tr("Payment reference");
            case "orderId", "orderIds" -> tr("noun|Order");
            case "carrier" -> tr("Carrier");
            case "trackingNumber" -> tr("Tracking number");
            default -> spelledOut(field);
        };
    }

    private static String spelledOut(String field) {
        String words = field.replaceFirst("(?<=.)(Minor|Seconds)$", "")
                .replaceAll("(?<=[a-z])(?=[A-Z])", " ")
                .toLowerCase(Locale.ROOT);
        return words.isEmpty() ? words : words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }
}
