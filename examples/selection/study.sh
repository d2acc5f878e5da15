#!/bin/sh
# The species-selection study: n-heptane in air at 20 atm, in 80 ignitions and 320 stirred reactors.
# usage: study.sh PCREM MECHANISM FOUNDATION OUT [ROWS_PER_CASE]
# The names are those of LLNL's mechanism; the paper's 1.2 million rows are 3000 a case.
set -eu
pcrem=$1 mechanism=$2 foundation=$3 out=$4 rows=${5:-200}
fuel=C7H16

mkdir -p "$out"
"$pcrem" simulate ignition,psr --mechanism "$mechanism" --fuel $fuel --p 2026500 \
    --T 700:850:10 --phi 0.5,0.8,1,1.2,1.5 --tau 1e-7,5e-7,1e-6,5e-6 \
    --set rows_per_case="$rows" --out "$out/states.npz" >"$out/simulate.log"

compare() {
    "$pcrem" select two-step-pca,drg,gps "$out/states.npz" --mechanism "$mechanism" \
        --foundation "$foundation" --exclude $fuel "$@"
}

# The default sweeps are the paper's: 7 variances by 47 cut-offs, and 65 and 51 thresholds.
compare --out "$out/sweeps" \
    --targets "$fuel,H2O,CO2,CO,CH2O,H2O2,HO2;$fuel,H2O,CO2;$fuel,H2O,CO2,CO;$fuel"

# The 20 representative species of the hybrid chemistry.
compare --out "$out/twenty" --targets $fuel --count 20
