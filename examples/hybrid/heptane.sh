#!/bin/sh
# The species-selection paper's hybrid chemistry: n-heptane in air at 20 atm, with 20 representative
# species. OUT/runs/report.html is its Figure 9, at 700 K and at 725 K, which is not trained on.
# usage: heptane.sh PCREM MECHANISM FOUNDATION OUT
set -eu
pcrem=$1 mechanism=$2 foundation=$3 out=$4

mkdir -p "$out"
"$pcrem" simulate ignition --mechanism "$mechanism" --fuel C7H16 --p 2026500 --T 680:760:10 \
    --set add=none --out "$out/states.npz"
"$pcrem" hybrid train "$out/states.npz" --mechanism "$mechanism" --foundation "$foundation" \
    --out "$out/hybrid.npz"
"$pcrem" hybrid run "$out/hybrid.npz" --mechanism "$mechanism" --T 700,725 --out "$out/runs"
