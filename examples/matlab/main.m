% swarmbench run --program 'jaya=octave-cli -q main.m' --alg jaya,pso --data iris --objective distance
addpath(fileparts(mfilename('fullpath')));
swarmbench(@jaya, 'Jaya, in the MATLAB language', struct('population', 20, 'generations', 300));
