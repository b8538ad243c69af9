"""Bayes' formula and its applications: posteriors, simulations and charts, with no user interface.

Start with `bayes_core.rule`; every other topic is an application of it.
"""
