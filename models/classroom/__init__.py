"""What a class needs: homework, its marking, and each student's progress."""
