name: rsm gate
description: Runs every formal spec under a folder on the right checker, and fails unless each gets the verdict it should.

inputs:
  folder:
    description: The folder to sweep.
    required: true
  count:
    description: The number of specs that the folder must hold. If empty, any number from one.
    default: ''
  strict:
    description: With true, a PASS within a declared bound is UNPROVEN.
    default: 'false'
  mode:
    description: verify, or check, which only samples Quint specs.
    default: verify
  engines:
    description: all, none, or names for `rsm install` with spaces between them.
    default: all
  args:
    description: More arguments for the sweep, with no quoting. A line holds an argument, or a flag and its value.
    default: ''
  mutate:
    description: With true, `rsm mutate` also runs on the folder, and must pass.
    default: 'false'
  replay:
    description: With true, `rsm replay` also runs the drivers that rsm.json names, and must pass.
    default: 'false'
  base:
    description: >-
      The git ref that `rsm diff` compares the folder with, for the step summary. If empty, the base of a pull request.
      With none, nothing is compared.
    default: ''

outputs:
  verdict:
    description: The sweep's verdict, which is PASS, VIOLATION, ERROR or UNPROVEN.
    value: ${{ steps.gate.outputs.verdict }}
  report:
    description: The path of the sweep's JSON result.
    value: ${{ steps.gate.outputs.report }}
  mutate:
    description: The verdict of `rsm mutate`. Empty if it was not run.
    value: ${{ steps.gate.outputs.mutate }}
  mutate-report:
    description: The path of its JSON result.
    value: ${{ steps.gate.outputs.mutate-report }}
  replay:
    description: The verdict of `rsm replay`. Empty if it was not run.
    value: ${{ steps.gate.outputs.replay }}
  replay-report:
    description: The path of its JSON result.
    value: ${{ steps.gate.outputs.replay-report }}
  diff:
    description: same, different, undecided or error. Empty if nothing was compared.
    value: ${{ steps.gate.outputs.diff }}
  diff-report:
    description: The path of the comparison as Markdown, which reads as a comment on a pull request.
    value: ${{ steps.gate.outputs.diff-report }}

# Inputs reach a script only through env: an expression inside `run` would be read as shell code.
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: 22
        # Otherwise it looks for a lockfile of the caller's, and fails without one.
        package-manager-cache: false

    - id: build
      name: Build rsm
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        npm ci --include=dev --ignore-scripts --no-audit --no-fund
        node scripts/build.js

    # hashFiles sees only the workspace, and the action lies outside it.
    - id: pins
      name: Name the engines' cache
      if: inputs.engines != 'none'
      shell: bash
      env:
        INPUT_ENGINES: ${{ inputs.engines }}
      run: |
        cd "$GITHUB_ACTION_PATH"
        pins=(install/pins.json install/libraries.json install/quint/package-lock.json)
        digest=$(cat "${pins[@]}" - <<<"$INPUT_ENGINES" | git hash-object --stdin)
        {
          echo "key=rsm-engines-$RUNNER_OS-$RUNNER_ARCH-$digest"
          echo "folder=${RSM_TOOLS_DIR:-${LOOPKIT_TOOLS_DIR:-$HOME/.loopkit/tools}}"
        } >>"$GITHUB_OUTPUT"

    - id: cache
      if: inputs.engines != 'none'
      uses: actions/cache/restore@v6
      with:
        path: ${{ steps.pins.outputs.folder }}
        key: ${{ steps.pins.outputs.key }}

    - id: install
      name: Install the engines
      if: inputs.engines != 'none'
      shell: bash
      env:
        INPUT_ENGINES: ${{ inputs.engines }}
      run: |
        set -f
        command=(node "$GITHUB_ACTION_PATH/bin/rsm.js" install)
        for name in $INPUT_ENGINES; do
          if [ "$name" != all ]; then command+=("$name"); fi
        done
        "${command[@]}"

    # Saved now, since actions/cache would save nothing after a failed gate.
    - if: inputs.engines != 'none' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ steps.pins.outputs.folder }}
        key: ${{ steps.pins.outputs.key }}

    - id: gate
      name: Run the gate
      shell: bash
      env:
        INPUT_FOLDER: ${{ inputs.folder }}
        INPUT_COUNT: ${{ inputs.count }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_MODE: ${{ inputs.mode }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_MUTATE: ${{ inputs.mutate }}
        INPUT_REPLAY: ${{ inputs.replay }}
        INPUT_BASE: ${{ inputs.base }}
      run: |
        refuse() {
          echo "::error::$1"
          echo verdict=ERROR >>"$GITHUB_OUTPUT"
          exit 2
        }
        # GitHub enforces neither `required` nor a type.
        [[ -n $INPUT_FOLDER ]] || refuse 'folder is required'
        [[ $INPUT_COUNT =~ ^[0-9]*$ ]] || refuse 'count must be a whole number'
        [[ $INPUT_STRICT =~ ^(true|false)$ ]] || refuse 'strict must be true or false'
        [[ $INPUT_MUTATE =~ ^(true|false)$ ]] || refuse 'mutate must be true or false'
        [[ $INPUT_REPLAY =~ ^(true|false)$ ]] || refuse 'replay must be true or false'
        [[ $INPUT_MODE =~ ^(verify|check)$ ]] || refuse 'mode must be verify or check'

        if [[ $INPUT_FOLDER == -* ]]; then INPUT_FOLDER=./$INPUT_FOLDER; fi
        rsm=(node "$GITHUB_ACTION_PATH/bin/rsm.js")
        command=("${rsm[@]}" "$INPUT_MODE-all" "$INPUT_FOLDER")
        if [[ -n $INPUT_COUNT ]]; then command+=("$INPUT_COUNT"); fi
        if [[ $INPUT_STRICT == true ]]; then command+=(--strict); fi
        report=$(mktemp -d "$RUNNER_TEMP/rsm.XXXXXX")/report.json
        command+=(--report "json=$report")

        # A flag is parted from its value, and from the next flag. The spaces within a value stay.
        flag='--?[[:alpha:]][[:alnum:]_-]*'
        arguments=()
        while read -r line; do
          line=${line%$'\r'}
          words=()
          while [[ $line =~ ^(-.*[^[:space:]])[[:space:]]+($flag([=[:space:]].*)?)$ ]]; do
            line=${BASH_REMATCH[1]}
            words=("${BASH_REMATCH[2]}" "${words[@]}")
          done
          for word in "$line" "${words[@]}"; do
            if [[ $word =~ ^($flag)[[:space:]]+(.*)$ ]]; then
              arguments+=("${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}")
            elif [[ -n $word ]]; then
              arguments+=("$word")
            fi
          done
        done <<<"$INPUT_ARGS"
        command+=("${arguments[@]}")

        status=0
        "${command[@]}" || status=$?

        # The exit code alone is no verdict: `--help` exits 0 too.
        verdict_in() { node -p 'require(process.argv[1]).verdict' "$1" 2>/dev/null; }
        verdict=$(verdict_in "$report") || refuse 'rsm gave no result'
        printf 'verdict=%s\nreport=%s\n' "$verdict" "$report" >>"$GITHUB_OUTPUT"

        # Runs a command on the folder, with those of the sweep's arguments that it takes.
        follow_with() {
          local valued='report|audit|include|shard' bare='json|profile' kept=() previous= argument
          if [[ $1 != mutate ]]; then
            valued+='|engine|jobs|threads|symmetry'
            bare+='|deadlock|no-second-opinion'
          fi
          for argument in "${arguments[@]}"; do
            if ! [[ ${argument%%=*} =~ ^--($valued|$bare)$ || $previous =~ ^--($valued)$ ]]; then kept+=("$argument"); fi
            previous=$argument
          done
          "${rsm[@]}" "$1" "$INPUT_FOLDER" "${@:2}" "${kept[@]}"
        }
        # Each runs whatever came before it, and the first failure gives the exit.
        gate_on() {
          local result=${report%/*}/$1.json code=0
          follow_with "$1" --report "json=$result" || code=$?
          if ! verdict=$(verdict_in "$result"); then verdict=ERROR code=2; fi
          printf '%s=%s\n%s-report=%s\n' "$1" "$verdict" "$1" "$result" >>"$GITHUB_OUTPUT"
          if [[ $status == 0 ]]; then status=$code; fi
        }
        if [[ $INPUT_MUTATE == true ]]; then gate_on mutate; fi
        if [[ $INPUT_REPLAY == true ]]; then gate_on replay; fi

        base=${INPUT_BASE:-${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF}}
        if [[ -z $base || $base == none ]]; then exit "$status"; fi
        # The folder may lie in a checkout below the workspace.
        git=(git -C "$INPUT_FOLDER")
        has_base() { "${git[@]}" rev-parse --verify --quiet --end-of-options "$base^{commit}" >/dev/null; }
        # actions/checkout fetches only one commit by default. A whole clone must not be made shallow.
        if ! has_base && [[ $("${git[@]}" rev-parse --is-shallow-repository) == true ]]; then
          name=${base#origin/}
          if [[ $name != "$base" ]]; then name=$name:refs/remotes/$base; fi
          "${git[@]}" fetch --quiet --no-tags --depth=1 --end-of-options origin "$name" || true
        fi
        comment=${report%/*}/diff.md
        compared=0
        follow_with diff "--base=$base" --report "markdown=$comment" || compared=$?
        outcomes=(same different error undecided)
        outcome=${outcomes[$compared]:-error}
        printf 'diff=%s\ndiff-report=%s\n' "$outcome" "$comment" >>"$GITHUB_OUTPUT"

        # A difference is for a reviewer to judge, and a spec that was broken at the base is no fault of this change.
        if [[ $outcome == error ]]; then echo '::warning::rsm diff could not compare the two versions'; fi
        if [[ -n $INPUT_BASE && $status == 0 ]] && ! has_base; then status=2; fi
        exit "$status"
