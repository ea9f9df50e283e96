# Usage: python peers.py FOLDER   Times pySciSci on the tables that peers.bench.ts wrote, and prints JSON.
import json
import sys
import time

import numpy as np
import pandas as pd
from pyscisci.methods.disruption import disruption_index
from pyscisci.methods.hindex import compute_hindex
from pyscisci.methods.sleepingbeauty import beauty_coefficient

papers, links, bylines = (pd.read_csv(f"{sys.argv[1]}/{name}.csv") for name in ["papers", "links", "bylines"])
pub2ref = links.rename(columns={"citing": "CitingPublicationId", "cited": "CitedPublicationId"})
year = papers.year.values
links["year"] = np.maximum(year[links.citing], year[links.cited])
bylines["year"] = year[bylines.paper]
years = range(year.min(), year.max() + 1)


def h_indices(until=years[-1]):
    counts = np.bincount(links.cited[links.year <= until], minlength=len(papers))
    written = bylines[bylines.year <= until]
    return compute_hindex(written.assign(citations=counts[written.paper]), "author", "citations")


def by_author(table):
    return table.set_index("author").iloc[:, 0].sort_index().tolist()


# Made outside the timing: compute_sleepingbeauty would start each series at the first citation, and takes far longer.
yearly = np.zeros((len(papers), len(years)))
np.add.at(yearly, (links.cited, links.year - years[0]), 1)
series = [pd.Series(counts[first - years[0] :]) for counts, first in zip(yearly, year)]


def timed(work, plain):
    start = time.process_time()
    value = work()
    return {"cpu": time.process_time() - start, "value": plain(value)}


def finite(numbers):
    return [float(number) if np.isfinite(number) else None for number in numbers]


sample = papers.index[papers.disruption == 1].values
np.seterr(all="ignore")
results = {
    "hIndex": timed(h_indices, by_author),
    # pySciSci has no function for this, so its h-index runs once for each year.
    "trajectories": timed(lambda: [h_indices(until) for until in years], lambda tables: [by_author(each) for each in tables]),
    "disruption": timed(
        lambda: disruption_index(pub2ref, focus_pub_ids=sample),
        lambda table: finite(table.set_index("PublicationId").DisruptionIndex.reindex(sample)),
    ),
    "beauty": timed(lambda: [beauty_coefficient(each) for each in series], lambda rows: finite(row.iloc[0] for row in rows)),
}
print(json.dumps(results))
