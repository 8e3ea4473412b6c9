name: exgen check
description: Checks a course's programming exercises, and annotates what is wrong with them.

inputs:
  paths:
    description: Exercises or folders of them, one on each line.
    default: .
  since:
    description: A commit. Only exercises that have changed since are checked. Empty for all.
    default: ${{ github.event.pull_request.base.sha }}
  arguments:
    description: Further arguments of exgen check, one on each line, such as --skip=no-leak.
    default: ""
  cache:
    description: Whether results and installed packages are kept between runs.
    default: "true"

runs:
  using: composite
  steps:
    - id: setup
      name: Install the sandbox
      shell: bash
      run: |
        if ! command -v bwrap > /dev/null; then
          as_root=()
          [ "$(id -u)" = 0 ] || as_root=(sudo)
          "${as_root[@]}" apt-get update -qq
          "${as_root[@]}" apt-get install -y -qq --no-install-recommends bubblewrap
        fi
        # Ubuntu forbids the namespaces that bubblewrap needs. Only GitHub's own machines, which are thrown away, are changed.
        if [ "${RUNNER_ENVIRONMENT:-}" = github-hosted ] && [ -e /proc/sys/kernel/apparmor_restrict_unprivileged_userns ]; then
          sudo sysctl -qw kernel.apparmor_restrict_unprivileged_userns=0 || true
        fi
        echo "bun=$(cat "$GITHUB_ACTION_PATH/.bun-version")" >> "$GITHUB_OUTPUT"
    - uses: oven-sh/setup-bun@v2
      with:
        bun-version: ${{ steps.setup.outputs.bun }}
    # Outside the workspace, so that no commit can supply a result. What a pull request saves, only it gets back.
    - uses: actions/cache/restore@v4
      if: inputs.cache == 'true'
      with:
        path: ${{ runner.temp }}/exgen-cache
        key: exgen-${{ runner.os }}-${{ runner.arch }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: exgen-${{ runner.os }}-${{ runner.arch }}-
    - name: Check the exercises
      shell: bash
      env:
        EXGEN_CACHE: ${{ runner.temp }}/exgen-cache
        CHECK_PATHS: ${{ inputs.paths }}
        CHECK_SINCE: ${{ inputs.since }}
        CHECK_ARGUMENTS: ${{ inputs.arguments }}
      run: |
        mapfile -t paths < <(grep . <<< "$CHECK_PATHS")
        mapfile -t arguments < <(grep . <<< "$CHECK_ARGUMENTS")
        exgen=$GITHUB_ACTION_PATH/apps/cli/from-checkout
        # The runners have Python without pytest. What a course does not use may be missing.
        "$exgen" doctor --install > /dev/null || true
        "$exgen" check --format github ${CHECK_SINCE:+"--since=$CHECK_SINCE"} "${arguments[@]}" -- "${paths[@]}"
    # Also after a rejection, so that the next run checks only what was repaired.
    - uses: actions/cache/save@v4
      if: ${{ !cancelled() && inputs.cache == 'true' }}
      with:
        path: ${{ runner.temp }}/exgen-cache
        key: exgen-${{ runner.os }}-${{ runner.arch }}-${{ github.run_id }}-${{ github.run_attempt }}
