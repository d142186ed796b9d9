package org.tspec.spark;

/** Why the cluster cannot do the work, and what its user can do about that. */
final class ClusterException extends Exception {
    private static final long serialVersionUID = 1L;

    private final String cure;

    ClusterException(String cause, String cure) {
        super(cause);
        this.cure = cure;
    }

    String cure() {
        return cure;
    }
}
