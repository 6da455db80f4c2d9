"""skewlens: audit crowdsourced text datasets for social bias."""
