#!/bin/sh
# Run the examples in order on the pool fire: workflow.sh BUILD/examples [key=value ...]
set -eu
programs=$1
shift
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

"$programs/1_collect" "$(dirname "$0")/data/poolfire.npz" "$work/data.npz"
"$programs/2_pca" "$work/data.npz" pcs=10 "$@"
"$programs/3_train" "$work/data.npz" "$work/model.npz" pcs=10 "$@"
"$programs/4_rank" "$work/data.npz" "$work/model.npz" "$@"
"$programs/5_candidate" "$work/data.npz" "$work/model.npz" "$work/PCREM-15.npz" pcs=10 "$@"
"$programs/6_solver" "$work/data.npz" "$work/PCREM-15.npz"
