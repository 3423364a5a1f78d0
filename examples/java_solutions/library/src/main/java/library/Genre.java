package library;

public enum Genre {
    FICTION, SCIENCE, REFERENCE;

    /** Fiction is lent for 21 days, science for 14, and reference books not at all. */
    public int loanDays() {
        return switch (this) {
            case FICTION -> 21;
            case SCIENCE -> 14;
            case REFERENCE -> 0;
        };
    }
}
