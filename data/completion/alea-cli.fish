# Completion of alea-cli for fish. The program itself knows what may come next.

function __alea_cli_complete
    alea-cli __complete (commandline --current-process --cut-at-cursor | string collect) 2>/dev/null
    or __fish_complete_path (commandline --current-token)
end

complete --command alea-cli --no-files --arguments '(__alea_cli_complete)'
