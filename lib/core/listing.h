/* Names for a message: the first few, and how many more there are. */
#ifndef PCR_CORE_LISTING_H
#define PCR_CORE_LISTING_H

#include "core/text.h"

#include <inttypes.h>

enum { PCR_MOST_LISTED = 8 };

/* Starts as {}. */
typedef struct {
    int64_t count;
    size_t length; /* of the names, without the count of the rest */
    char text[PCR_MOST_LISTED * 42 + 32];
} pcr_listing;

static inline void pcr_listing_add(pcr_listing *listing, const char *name) {
    char *end = listing->text + listing->length;
    const size_t room = sizeof listing->text - listing->length;
    if (++listing->count > PCR_MOST_LISTED)
        pcr_format(end, room, " and %" PRId64 " more", listing->count - PCR_MOST_LISTED);
    else
        listing->length += pcr_format(end, room, "%s%.40s", listing->count > 1 ? ", " : "", name);
}

#endif
