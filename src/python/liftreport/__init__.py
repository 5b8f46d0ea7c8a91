"""Gain, lift, ROC and decile reports from frames and score files.

report = liftreport.build(frame, outcome="churn", models=["boosted"])
report.save("out")
"""

from ._errors import Diagnostic, Error
from ._frames import Frame
from ._mailing_list import MailingList, select
from ._native import VERSION
from ._report import Report, build
from ._verification import Verification, verify

__all__ = ["Diagnostic", "Error", "Frame", "MailingList", "Report", "Verification", "build", "select", "verify"]
__version__: str = VERSION
