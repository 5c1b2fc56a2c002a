package dev.orrery.gltf;

/** How much of something a file may still ask for. It is charged before the memory is taken or the work is done. */
final class Budget {
    private final String user;
    private final long limit;
    private final String unit;
    private long spent;

    Budget(String user, long limit, String unit) {
        this.user = user;
        this.limit = limit;
        this.unit = unit;
    }

    /** Takes an amount, for which {@code demand} gives the reason, as in "accessors[1] declares 8 elements". */
    void charge(long amount, String demand) {
        spent += amount;
        if (spent > limit) {
            throw new Defect(demand + ", which takes " + user + " past the limit of " + limit + " " + unit);
        }
    }
}
