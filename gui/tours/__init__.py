"""The salesman's map: in the editor, in a lane and under the hand."""
