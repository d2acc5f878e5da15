#include "mechanism/units.h"

void pcr_print_rate(pcrem_buffer *text, pcr_arrhenius rate, double order,
                    const char *const labels[3]) {
    const double values[] = {rate.factor, rate.exponent, rate.temperature};
    const double units[] = {pcr_rate_unit(PCR_CHEMKIN_UNITS, order), 1,
                            PCR_CHEMKIN_UNITS.activation};
    for (int i = 0; i < 3; i++) {
        pcr_buffer_print(text, "%s", labels[i]);
        pcr_print_exactly(text, values[i], units[i]);
    }
}

void pcr_print_chebyshev(pcrem_buffer *text, const pcr_reaction *reaction, int64_t first,
                         int64_t end, const char *separator) {
    const double unit = pcr_rate_unit(PCR_CHEMKIN_UNITS, pcr_reaction_total_orders(reaction).rate);
    for (int64_t i = first; i < end; i++) {
        pcr_buffer_print(text, "%s", i > first ? separator : "");
        pcr_print_exactly(text, reaction->chebyshev.coefficients[i] - (i == 0 ? log10(unit) : 0),
                          1);
    }
}
