/* Gathers the variables of a prebuilt Catch2, so that the leak finder can tell them from the runner's. */
SECTIONS {
    .assay_framework : {
        assayFrameworkBegin = .;
        *libCatch2.a:*(.data .data.* .bss .bss.*)
        assayFrameworkEnd = .;
    }
} INSERT AFTER .data;
