from PySide6.QtCore import QPointF

from gui.productions.rule_list import Row


def scroll_to(rules, row):
    """The middle of a row, once it is in view."""
    place = rules.rows.index(row)
    bar = rules.verticalScrollBar()
    bar.setValue(bar.value() + int(rules.rect_of(place).top()))
    return QPointF(rules.rect_of(place).center())


def make_move(user, action):
    rules, rule = user.canvas.rule_list, user.canvas.problem.rule_of(action)
    if Row(rule, action) not in rules.rows:
        user.click(rules.viewport(), scroll_to(rules, Row(rule)))
    user.click(rules.viewport(), scroll_to(rules, Row(rule, action)))
