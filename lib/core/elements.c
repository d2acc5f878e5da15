/* Standard atomic weights, with the digits that Cantera uses. E is the electron. */
#include "core/formula.h"
#include "core/numbers.h"
#include "core/text.h"

static const struct {
    const char *symbol;
    double mass;
} elements[] = {
    {"H", 1.008},         {"D", 2.0141017781}, {"Tr", 3.016049282}, {"E", 0.0005485799088728283},
    {"He", 4.002602},     {"Li", 6.94},        {"Be", 9.0121831},   {"B", 10.81},
    {"C", 12.011},        {"N", 14.007},       {"O", 15.999},       {"F", 18.998403163},
    {"Ne", 20.1797},      {"Na", 22.98976928}, {"Mg", 24.305},      {"Al", 26.9815384},
    {"Si", 28.085},       {"P", 30.973761998}, {"S", 32.06},        {"Cl", 35.45},
    {"Ar", 39.95},        {"K", 39.0983},      {"Ca", 40.078},      {"Sc", 44.955908},
    {"Ti", 47.867},       {"V", 50.9415},      {"Cr", 51.9961},     {"Mn", 54.938043},
    {"Fe", 55.845},       {"Co", 58.933194},   {"Ni", 58.6934},     {"Cu", 63.546},
    {"Zn", 65.38},        {"Ga", 69.723},      {"Ge", 72.63},       {"As", 74.921595},
    {"Se", 78.971},       {"Br", 79.904},      {"Kr", 83.798},      {"Rb", 85.4678},
    {"Sr", 87.62},        {"Y", 88.90584},     {"Zr", 91.224},      {"Nb", 92.90637},
    {"Mo", 95.95},        {"Ru", 101.07},      {"Rh", 102.90549},   {"Pd", 106.42},
    {"Ag", 107.8682},     {"Cd", 112.414},     {"In", 114.818},     {"Sn", 118.71},
    {"Sb", 121.76},       {"Te", 127.6},       {"I", 126.90447},    {"Xe", 131.293},
    {"Cs", 132.90545196}, {"Ba", 137.327},     {"La", 138.90547},   {"Ce", 140.116},
    {"Hf", 178.49},       {"Ta", 180.94788},   {"W", 183.84},       {"Re", 186.207},
    {"Os", 190.23},       {"Ir", 192.217},     {"Pt", 195.084},     {"Au", 196.96657},
    {"Hg", 200.592},      {"Tl", 204.38},      {"Pb", 207.2},       {"Bi", 208.9804},
    {"U", 238.02891}};

double pcr_standard_atomic_mass(const char *symbol) {
    for (int64_t e = 0; e < PCR_COUNT(elements); e++)
        if (pcr_equal_ignoring_case(symbol, elements[e].symbol))
            return elements[e].mass;
    return 0;
}

double pcr_oxygen_demand(const char *symbol) {
    static const struct {
        const char *symbol;
        double demand;
    } demands[] = {{"C", 2}, {"H", 0.5}, {"S", 2}, {"O", -1}};
    for (int64_t e = 0; e < PCR_COUNT(demands); e++)
        if (pcr_equal_ignoring_case(symbol, demands[e].symbol))
            return demands[e].demand;
    return 0;
}
