/* The parameters in the heading of a Tecplot zone. */
#include "io/tecplot_syntax.h"

/* Apply one of "[1-3,5]=CELLCENTERED", "[1,2]=1" and "[4]", and return its end; or null. */
static const char *read_set(const pcr_tecplot *file, pcr_cell key, const char *text,
                            const char *end, pcr_tecplot_zone *zone) {
    const char *closing = *text == '[' ? memchr(text, ']', (size_t)(end - text)) : nullptr;
    if (!closing)
        return nullptr;
    const char *value = closing + 1 + strspn(closing + 1, " ="), *after = value;
    const int64_t zone_number = take_count(&after);
    for (text++; text < closing; text++) {
        const int64_t first = take_count(&text);
        int64_t last = first;
        if (*text == '-') {
            text++;
            last = take_count(&text);
        }
        if (first < 1 || last > file->variables.count)
            return nullptr;
        const bool locates = is_word(key, "VARLOCATION"), shares = is_word(key, "VARSHARELIST");
        for (int64_t k = first - 1; k < last; k++)
            if (locates)
                zone->variables[k].is_centred = (*value | ' ') == 'c';
            else if (shares)
                zone->variables[k].shared = zone_number ? zone_number : file->n_zones - 1;
            else
                zone->variables[k].is_passive = true;
    }
    return value + strcspn(value, ",)[\r\n");
}

static bool read_sets(const pcr_tecplot *file, pcr_cell key, pcr_cell list,
                      pcr_tecplot_zone *zone) {
    const char *text = list.start;
    for (int64_t k = 0; text && (text = skip_separators(text, list.end)) < list.end; k++) {
        if (*text != '[' && is_word(key, "VARLOCATION") && k < file->variables.count) {
            zone->variables[k].is_centred = (*text | ' ') == 'c';
            text += strcspn(text, SEPARATORS);
        } else {
            text = read_set(file, key, text, list.end, zone);
        }
    }
    return text;
}

/* The older way to share: "D=(1,2,FECONNECT)" takes those of the zone before. */
static bool read_duplicates(const pcr_tecplot *file, pcr_cell list, pcr_tecplot_zone *zone) {
    for (const char *text = list.start; text < list.end; text++) {
        const int64_t number = take_count(&text);
        if (number > file->variables.count)
            return false;
        if (number > 0)
            zone->variables[number - 1].shared = file->n_zones - 1;
    }
    return true;
}

bool pcr_tecplot_read_parameter(const pcr_tecplot *file, pcr_cell key, pcr_cell value,
                                pcr_tecplot_zone *zone) {
    const char *end = value.start;
    const int64_t count = take_count(&end), most = INT64_C(1) << 53;
    if (is_word(key, "I J K")) {
        const int64_t n_nodes = pcr_max(zone->n_nodes, 1);
        if (count == 0 || end < value.end || count > most / n_nodes)
            return false;
        zone->n_nodes = n_nodes * count;
        zone->n_cells = pcr_min(zone->n_cells, n_nodes) * pcr_max(count - 1, 1);
    } else if (is_word(key, "N NODES E ELEMENTS")) {
        *((*key.start | ' ') == 'n' ? &zone->n_nodes : &zone->n_cells) = count;
        zone->has_elements = true;
        return count > 0 && end >= value.end;
    } else if (is_word(key, "F FORMAT DATAPACKING")) {
        zone->is_block = is_word(value, "BLOCK FEBLOCK");
        zone->has_elements |= is_word(value, "FEPOINT FEBLOCK");
        return zone->is_block || is_word(value, "POINT FEPOINT");
    } else if (is_word(key, "SOLUTIONTIME")) {
        zone->has_time = true;
        return pcr_cell_to_number(value, (pcr_number_style){'.', false}, &zone->time) &&
               pcr_is_finite(zone->time);
    } else if (is_word(key, "VARLOCATION VARSHARELIST PASSIVEVARLIST")) {
        return read_sets(file, key, value, zone);
    } else if (is_word(key, "D")) {
        return read_duplicates(file, value, zone);
    }
    return true;
}
