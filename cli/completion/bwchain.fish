# Completion for bwchain in fish.

function __bwchain_candidates
    set -l words (commandline --current-process --tokenize --cut-at-cursor | string replace --regex '^~/' "$HOME/")
    set -l token (commandline --current-token --cut-at-cursor)
    set -l typed (string unescape -- $token)
    set -l flag (string match --regex -- '^--[^=]*=' $token)
    set -l value (string replace --regex -- '^--[^=]*=' '' "$typed")
    set -l lines ($words[1] __complete $words[2..] "$typed" 2>/dev/null)
    set -l found $lines[2..]
    switch "$lines[1]"
        case scripts
            set found (__fish_complete_path "$value" | string match --entire --regex '(?:/|\.chain)(?:\t|$)')
        case files
            set found (__fish_complete_path "$value")
        case folders
            set found (__fish_complete_directories "$value")
    end
    string join -- \n "$flag"$found
end

complete --command bwchain --no-files --arguments '(__bwchain_candidates)'
