"""The medical test's default screen the usual way: st.slider, plotly.express, st.plotly_chart, default settings."""

import numpy as np
import plotly.express as px
import streamlit as st

st.set_page_config(layout="wide")
st.title("The medical test")
controls, picture = st.columns([1, 2])
prevalence = controls.slider("Prevalence", 0.001, 0.5, 0.001, 0.001, format="%.3f")
sensitivity = controls.slider("Sensitivity", 0.5, 1.0, 0.99)
specificity = controls.slider("Specificity", 0.5, 1.0, 0.99)

people = 100_000
sick, healthy = people * prevalence, people * (1 - prevalence)
groups = [sick * sensitivity, sick * (1 - sensitivity), healthy * (1 - specificity), healthy * specificity]
posterior = groups[0] / (groups[0] + groups[2])
picture.metric("Chance that you are sick", f"{posterior:.2%}")

x, y = [2, 1, 3, 0.5, 1.5, 2.5, 3.5, 1, 3, 2], [4, 3, 3, 2, 2, 2, 2, 1, 1, 0]
sizes = [people, sick, healthy, *groups, groups[0] + groups[2], groups[1] + groups[3], people]
kinds = ["all", "sick", "healthy", "sick", "sick", "healthy", "healthy", "positive", "all", "all"]
tree = px.scatter(x=x, y=y, color=kinds, text=[f"{size:,.0f}" for size in sizes]).update_traces(marker_size=50)
walk = [0, 1, 3, 7, 5, 2, 0, 1, 4, 8, 6, 2, 6, 8, 9, 7]
tree.add_traces(px.line(x=[x[node] for node in walk], y=[y[node] for node in walk]).data)
picture.plotly_chart(tree)

st.header("Why")
st.latex(rf"P(\text{{sick}} \mid +) = \frac{{{groups[0]:.0f}}}{{{groups[0]:.0f} + {groups[2]:.0f}}} = {posterior:.4f}")

st.header("Check it")
generator = np.random.default_rng(1)
is_sick = generator.random(people) < prevalence
outcomes = is_sick[generator.random(people) < np.where(is_sick, sensitivity, 1 - specificity)]
seen = np.unique(np.geomspace(1, len(outcomes), 50).astype(int))
estimate = outcomes.cumsum()[seen - 1] / seen
margin = 1.96 * np.sqrt(estimate * (1 - estimate) / seen)
convergence = px.line(
    {"seen": seen, "estimate": estimate, "low": estimate - margin, "high": estimate + margin},
    x="seen",
    y=["estimate", "low", "high"],
    log_x=True,
)
st.plotly_chart(convergence.add_hline(posterior))
