"""Gain, lift, ROC and decile reports from frames and score files.

report = liftreport.build(frame, outcome="churn", models=["boosted"])
report.save("out")
"""

from ._errors import Diagnostic, Error
from ._frames import Frame
from ._native import VERSION
from ._report import Report, build
from ._verification import Verification, verify

__all__ = ["Diagnostic", "Error", "Frame", "Report", "Verification", "build", "verify"]
__version__: str = VERSION
