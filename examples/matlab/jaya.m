function jaya(trial, settings)
%JAYA Moves each candidate towards the best and away from the worst, and keeps the gains.
%   Put your own optimiser in its place.

count = settings.population;
width = numel(trial.low);
x = trial.low + rand(count, width) .* (trial.high - trial.low);
cost = trial.fitness(x);
for generation = 1:settings.generations
    [~, best] = min(cost);
    [~, worst] = max(cost);
    moved = x + rand(count, width) .* (x(best, :) - x) - rand(count, width) .* (x(worst, :) - x);
    moved = min(max(moved, trial.low), trial.high);
    moved_cost = trial.fitness(moved);
    gained = moved_cost < cost;
    x(gained, :) = moved(gained, :);
    cost(gained) = moved_cost(gained);
end
end
