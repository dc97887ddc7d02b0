#!/bin/sh
# Usage: commands.sh SKUA
#
# docs/command-line.md: each command, with the exit statuses and JSON fields that scripts read.
set -eux
skua=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$(dirname "$0")"/../files/* "$work"
cd "$work"

# expect STATUS 'FIELD...' ARGUMENT...
expect() {
    wanted=$1 fields=$2 status=0
    shift 2
    "$skua" "$@" >output || status=$?
    [ $status -eq "$wanted" ]
    for field in $fields; do grep -q "\"$field\":" output; done
}

expect 0 'step hash bodies position angle velocity awake' run ball.json --steps 30 --json
expect 0 '' run ball.json --steps 90 --record ball.replay
expect 0 'format_version simulation_version first_tick last_tick playable verified' replay ball.replay --json
expect 0 '' replay ball.replay --tick 25 --save ball.world
expect 0 '' render ball.world
grep -q '<svg' ball.svg
expect 3 'same objects step_a step_b' diff ball.json ball.world --json
expect 0 'mass energy speed_ratio' scale --mass 0.01 --speed 400 --to 20 --json
expect 0 'lift drag stalled' aero --speed 20 --aoa 10 --json
expect 1 '' run missing.json --steps 1
expect 2 '' run ball.json

# In the first, the ball was pushed between ticks 2 and 3, and tick 4 had an input.
expect 3 'first_tick state_tick input_tick located_tick' diff desync.replay steady.replay --json
grep -Eq '"state_tick": ?3[,}]' output
for game in everything slingshot dogfight juggling; do expect 0 keyframes replay $game.replay --keyframes --json; done
