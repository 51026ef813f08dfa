name: quiz
version: 1.0.0
entry-points:
  topics: topics
assets:
  - questions/*.txt
