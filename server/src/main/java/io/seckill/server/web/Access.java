package io.seckill.server.web;

import io.seckill.model.Role;
import org.jspecify.annotations.Nullable;

/** Who may call a route. */
public enum Access {
    PUBLIC(null),
    /** A real shopper. */
    SHOPPER(null),
    /** A real shopper or a rehearsal's. The handler keeps each to their own kind of sale. */
    BUYER(null),
    VIEWER(Role.VIEWER),
    MERCHANT(Role.MERCHANT),
    OWNER(Role.OWNER);

    private final @Nullable Role role;

    Access(@Nullable Role role) {
        this.role = role;
    }

    public boolean forStaff() {
        return role != null;
    }

    boolean admits(@Nullable Caller caller) {
        if (this == PUBLIC) {
            return true;
        }
        if (role != null) {
            return caller instanceof Caller.Staff staff && staff.role().includes(role);
        }
        return caller instanceof Caller.Shopper shopper && (this == BUYER || !shopper.rehearses());
    }
}
