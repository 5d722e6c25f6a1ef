"""What is shown for making a judge better: patterns, versions, reruns and the test set."""
