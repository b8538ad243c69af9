"""The medical test the usual way: st.slider, st.tabs, plotly.express and st.plotly_chart, with default settings.

With `?tabs=0` it leaves out the four pictures that sit behind tabs.
"""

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
tabs = picture.tabs(["Double tree", "Everyone", "Only the positives", "By prevalence", "After each result"])

x, y = [2, 1, 3, 0.5, 1.5, 2.5, 3.5, 1, 3, 2], [4, 3, 3, 2, 2, 2, 2, 1, 1, 0]
sizes = [people, sick, healthy, *groups, groups[0] + groups[2], groups[1] + groups[3], people]
kinds = ["all", "sick", "healthy", "sick", "sick", "healthy", "healthy", "positive", "all", "all"]
tree = px.scatter(x=x, y=y, color=kinds, text=[f"{size:,.0f}" for size in sizes]).update_traces(marker_size=50)
walk = [0, 1, 3, 7, 5, 2, 0, 1, 4, 8, 6, 2, 6, 8, 9, 7]
tree.add_traces(px.line(x=[x[node] for node in walk], y=[y[node] for node in walk]).data)
tabs[0].plotly_chart(tree)

if st.query_params.get("tabs") != "0":
    for tab, shown in (tabs[1], groups), (tabs[2], groups[::2]):
        squares = np.searchsorted(np.cumsum(shown) / sum(shown), np.arange(1000) / 1000)
        tab.plotly_chart(px.imshow(squares.reshape(50, 20).T, title=f"{sum(shown):,.0f} people, {len(shown)} groups"))
    priors = np.geomspace(1e-6, 1, 120)
    curve = priors * sensitivity / (priors * sensitivity + (1 - priors) * (1 - specificity))
    tabs[3].plotly_chart(px.line(x=priors, y=curve, log_x=True).add_scatter(x=[prevalence], y=[posterior]))
    tabs[4].plotly_chart(px.bar(x=["Before", "Positive"], y=[prevalence, posterior], text_auto=".2%"))

st.header("Why")
st.latex(rf"P(\text{{sick}} \mid +) = \frac{{{groups[0]:.0f}}}{{{groups[0]:.0f} + {groups[2]:.0f}}} = {posterior:.4f}")

st.header("Check it")
generator = np.random.default_rng(1)
is_sick = generator.random(people) < prevalence
outcomes = is_sick[generator.random(people) < np.where(is_sick, sensitivity, 1 - specificity)]
seen = np.unique(np.geomspace(1, len(outcomes), 50).astype(int))
estimate = outcomes.cumsum()[seen - 1] / seen
margin = 1.96 * np.sqrt(estimate * (1 - estimate) / seen)
lines = {"estimate": estimate, "low": estimate - margin, "high": estimate + margin}
st.plotly_chart(px.line({"seen": seen, **lines}, x="seen", y=list(lines), log_x=True).add_hline(posterior))
