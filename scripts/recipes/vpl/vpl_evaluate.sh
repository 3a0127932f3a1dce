#!/bin/bash
# Moodle VPL. Under "Execution files", paste this as vpl_evaluate.sh, and add the solveur of
# `scripts/install --for-linux`, named solveur.bin: VPL sends a file unharmed only if its suffix is
# that of a binary. VPL's default memory is 128 MiB for all processes: raise it for C++ or Java.

# The options of `solveur grade --export` that choose the tests. Without a --seed of your own,
# each evaluation draws new ones.
suite=()
# Or else the execution file that holds your own folder: tar cf exam.tar -C exam .
archive=
# Further options of `solveur grade`.
options=(--lenient)

set -eu
# shellcheck source=/dev/null
. ./vpl_environment.sh
case ${VPL_LANG-} in fr*) options+=(--language fr) ;; esac
# Past its own limit, VPL ends the whole evaluation. So programs get that limit, less 32 MiB for solveur.
mebibytes=$((${VPL_MAXMEMORY:-134217728} / 1048576 - 32))
options=(--memory "$((mebibytes > 16 ? mebibytes : 16))" "${options[@]}")

# VPL deletes the execution files before it runs vpl_execution, so they are copied.
work=$(mktemp -d "$PWD/solveur.XXXXXX")
# A binary that cannot be read keeps its process's memory and output from the student's program.
install -m 111 solveur.bin "$work/solveur"
mkdir "$work/exam" "$work/submission" "$work/tmp"
if [ -n "$archive" ]; then
    tar xf "$archive" -C "$work/exam"
else
    "$work/solveur" grade --export "$work/exam" "${suite[@]}" 2>"$work/log" || { cat "$work/log" && exit 1; }
fi
rm -f "$work/log"
for variable in ${!VPL_SUBFILE@}; do
    if [ "$variable" != VPL_SUBFILES ] && [ "${!variable}" != solveur.bin ] && [ "${!variable}" != "$archive" ]; then
        cp --parents -- "${!variable}" "$work/submission"
    fi
done

{
    echo '#!/bin/bash'
    printf 'cd %q || exit\n' "$work"
    # VPL's jail allows no sandbox within it, so the tests and solveur are deleted once they are read.
    printf '%q ' exec env TMPDIR="$work/tmp" VPL_GRADEMIN="${VPL_GRADEMIN-0}" VPL_GRADEMAX="${VPL_GRADEMAX-10}" \
        ./solveur grade --submission submission --tests exam --format vpl \
        --no-sandbox --prepare 'rm -rf exam solveur' "${options[@]}"
    echo
} >vpl_execution
chmod +x vpl_execution
