from sklearn.mixture import GaussianMixture

from swarmbench import serve_estimator

serve_estimator(GaussianMixture)
