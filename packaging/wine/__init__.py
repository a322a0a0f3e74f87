"""Testing, building and trying the Windows app on Linux, under Wine."""
