"""Writes the files under written/ with the programs that users write them with.

Run it in this folder. It needs NumPy, pandas, openpyxl, scikit-learn and Rscript. Each file holds the rows 1-4, 51-54 and
101-104 of iris.
"""

import subprocess

import numpy as np
import pandas as pd
from sklearn.datasets import dump_svmlight_file

iris = pd.read_csv("../data/iris.csv").rename(columns={"class": "flower"})
frame = iris.groupby("flower").head(4)
values = frame.iloc[:, :4].to_numpy()
codes = np.repeat([0, 1, 2], 4)

frame.to_csv("written/pandas-index.csv")
frame.reset_index().to_csv("written/pandas-twice.csv")
frame.to_csv("written/pandas-excel.csv", sep=";", decimal=",", encoding="utf-8-sig", index=False)
frame.to_csv("written/pandas-utf16.tsv", sep="\t", encoding="utf-16", index=False)
frame.reset_index(drop=True).to_csv("written/pandas-headless.csv", header=False)
frame.to_string("written/pandas-aligned.txt")
pd.DataFrame(values).assign(y=codes).to_csv("written/pandas-numbered.csv", index=False)
pd.DataFrame(values).to_csv("written/bare-pandas.csv")
pd.DataFrame(values).to_csv("written/bare-pandas-no-index.csv", index=False)
pd.Series(codes).to_csv("written/classes-pandas.csv")
frame["flower"].to_csv("written/classes-named.csv", index=False)

np.savetxt("written/numpy-codes.txt", np.column_stack([values, codes]))
np.savetxt("written/numpy-header.csv", np.column_stack([codes, values]), "%g", ",", header="label,a,b,c,d")
np.save("written/bare-c.npy", np.ascontiguousarray(values))
np.save("written/bare-fortran-big-endian.npy", np.asfortranarray(values).astype(">f8"))
np.save("written/classes.npy", codes)
np.save("written/classes-words.npy", frame["flower"].to_numpy().astype(str))
np.savez("written/numpy.npz", X=values, y=codes, feature_names=list("abcd"))
np.savez_compressed("written/numpy-words.npz", labels=frame["flower"].to_numpy().astype(str), data=values)
dump_svmlight_file(values, codes, "written/sklearn.svm", comment="four of each")
np.savetxt("written/sklearn-bundled.csv", np.column_stack([values, codes]), "%g", ",", header="12,4,a,b,c", comments="")

# Dates and truths are stored as numbers, and a format hides digits.
with pd.ExcelWriter("written/workbook.xlsx", engine="openpyxl") as book:
    pd.DataFrame({"About": ["Twelve flowers"]}).to_excel(book, sheet_name="Notes", index=False)
    dated = frame.assign(picked=pd.date_range("2024-05-01", periods=12), checked=[True, False] * 6)
    dated.rename(columns={"flower": "species"}).to_excel(book, sheet_name="Iris", startrow=2, startcol=1)
    book.sheets["Iris"]["A1"] = "Survey of 2024"
    for cell in book.sheets["Iris"]["C"]:
        cell.number_format = "0"

for kind in ["f2", "f4", "i1", "i2", "i4", "i8", "u1", "u8"]:
    np.save(
        f"types/{kind}.npy", np.array([[0, 1], [2.5, 100]] if kind[0] == "u" else [[0, -1], [2.5, 100]]).astype(kind)
    )

SCRIPT = """
rows <- iris[c(1:4, 51:54, 101:104), ]
write.csv(rows, "written/r.csv")
write.csv2(rows, "written/r-csv2.csv")
write.table(rows, "written/r-table.txt")
write.table(rows, "written/r-table.tsv", sep = "\\t", quote = FALSE)
write.csv(read.csv("written/r.csv"), "written/r-twice.csv")
write.csv(rows$Species, "written/classes-r.csv")
capture.output(print(rows), file = "written/r-print.txt")
"""
subprocess.run(["Rscript", "-"], input=SCRIPT, text=True, check=True)
