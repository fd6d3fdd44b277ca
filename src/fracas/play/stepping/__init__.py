"""Running a fight's steps until a question has to wait for a person."""
