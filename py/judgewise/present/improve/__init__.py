"""Making a judge better: where its errors gather, its versions and reruns, and the test set."""
