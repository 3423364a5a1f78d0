namespace assay{}
