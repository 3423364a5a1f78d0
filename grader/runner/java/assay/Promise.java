package assay;

/** What a member's name, comment or handout says of it. See harness/like_reference/promises.hpp. */
enum Promise { PICKS, BREAKS_TIES, STABLE, COPIES, CHANGES_ARGUMENT, KEEPS_ARGUMENT, GIVES_LENGTH, TAKES_SORTED }
