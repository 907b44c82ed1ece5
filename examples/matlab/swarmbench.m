function swarmbench(search, summary, defaults)
%SWARMBENCH Plugs an optimiser in the MATLAB language into swarmbench.
%   SWARMBENCH(SEARCH, SUMMARY, DEFAULTS) calls SEARCH(TRIAL, SETTINGS) for each run. DEFAULTS is a struct of
%   numbers, which become the method's parameters, and SETTINGS has their values. TRIAL has these fields:
%
%     fitness    a function that takes a candidate of k*d numbers in each row, and returns a column of costs
%     low, high  the bounds of a candidate, as rows
%     passes     the function evaluations allowed, or Inf if they are not limited
%     points, k  the data and the number of clusters. A candidate holds centre 1, then centre 2, and so on
%
%   The best candidate evaluated is the answer, and fitness ends the search when the budget is spent. Standard output
%   is for the protocol, so end every statement with a semicolon, and print with fprintf(2, ...).
%
%   This is tested under GNU Octave. It has not been run under MATLAB.

declare(search, summary, defaults);
settings = defaults;
names = fieldnames(defaults);
while true
    words = hear();
    switch words{1}
        case 'data'
            points = read_matrix(words);
        case 'set'
            settings.(names{strcmpi(names, words{2})}) = str2double(words{3});
        case 'trial'
            k = str2double(words{2});
            trial = struct('points', points, 'k', k, 'fitness', @fitness, ...
                'low', repmat(min(points, [], 1), 1, k), 'high', repmat(max(points, [], 1), 1, k));
            say('ready');
        case 'run'
            rng(str2double(words{2}));
            trial.passes = str2double(words{3});
            search_until_stopped(search, trial, settings);
            say('done');
    end
end
end

function declare(search, summary, defaults)
say('swarmbench 2');
say('metered');
say('objective contest');
say(['summary ' summary]);
say(['version ' version()]);
% Stored trials are reused only while every .m file beside the search is unchanged.
folders = unique({fileparts(mfilename('fullpath')), fileparts(which(func2str(search)))});
for folder = folders
    for file = dir(fullfile(folder{1}, '*.m'))'
        say(['source ' fullfile(folder{1}, file.name)]);
    end
end
for name = fieldnames(defaults)'
    say(sprintf('param %s float %.17g', name{1}, defaults.(name{1})));
end
say('ready');
end

function search_until_stopped(search, trial, settings)
try
    search(trial, settings);
catch failure
    if ~strcmp(failure.identifier, 'swarmbench:budgetSpent')
        rethrow(failure);
    end
end
end

function costs = fitness(candidates)
say(sprintf('fitness %d %d\n%s', size(candidates, 1), size(candidates, 2), sprintf('%.17g ', candidates')));
words = hear();
costs = read_matrix(words);
if strcmp(words{1}, 'stop')
    error('swarmbench:budgetSpent', 'the budget is spent');
end
end

function values = read_matrix(words)
values = reshape(sscanf(read_line(), '%f'), str2double(words{3}), str2double(words{2}))';
end

function words = hear()
words = regexp(read_line(), ' ', 'split');
end

function line = read_line()
try
    line = input('', 's'); % Octave's fgetl would wait for the first character of the next line
catch
    exit(0); % the input has ended
end
end

function say(line)
fprintf(1, '%s\n', line);
if exist('OCTAVE_VERSION', 'builtin')
    fflush(stdout);
end
end
