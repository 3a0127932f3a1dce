# DMOJ. Put this, checker.py, solveur and exam.zip in the problem's folder:
#   solveur grade --export exam && zip -r exam.zip exam
# Each tier is a batch, worth one point.
archive: exam.zip
points: 1
test_cases:
  input_format: '^exam/(?P<batch>[^/]+)/(?P<case>\d+)\.in$'
  output_format: '^exam/(?P<batch>[^/]+)/(?P<case>\d+)\.ans$'
checker:
  name: checker.py
  args:
    options: [--lenient]
