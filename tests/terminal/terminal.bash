# Tests that need a real terminal each start their own tmux server.

tmux_here() { tmux -S "$BATS_TEST_TMPDIR/tmux" -u -f /dev/null "$@"; }

# open_terminal COMMAND: runs it in a terminal 100 columns wide. The file raw gets every
# byte that is written to the terminal.
open_terminal() {
	needs tmux
	LC_ALL=C.UTF-8 tmux_here new-session -d -x 100 -y 40 "read -r _; $1" 3>&-
	tmux_here pipe-pane "cat >'$PWD/raw'"
	press Enter
}

screen() { tmux_here capture-pane -p -J; }
shows() { screen | grep -qF -- "$1"; }
press() { tmux_here send-keys "$@"; }
type_in() { tmux_here send-keys -l -- "$1"; }

teardown() {
	screen 2>/dev/null | grep . || true
	tmux_here kill-server 2>/dev/null || true
}
