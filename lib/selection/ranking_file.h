/* Reading back the ranking that a reduction saved. */
#ifndef PCR_SELECTION_RANKING_FILE_H
#define PCR_SELECTION_RANKING_FILE_H

#include "pcrem/table.h"

/* A table of variable and importance, from a CSV file or from a directory's ranking.csv. */
pcrem_status pcr_read_ranking(const char *path, pcrem_table **ranking);

#endif
