# The program itself says what may come next.
function __byway_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l flag (string match -r -- '^-[^=]*=' "$typed")
    set -l value (string replace -r -- '^-[^=]*=' '' "$typed")
    for line in ($words[1] --complete $words[2..-1] "$typed" 2>/dev/null)
        switch $line
            case :files
                __fish_complete_path "$value"
            case :folders
                __fish_complete_directories "$value"
            case '*'
                printf '%s\n' $line
        end
    end | string replace -r -- '^' "$flag"
end

complete -c byway -f -a '(__byway_complete)'
