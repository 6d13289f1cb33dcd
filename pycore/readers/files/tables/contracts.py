"""What a heading means in a log of a prediction market, whose contracts each pay 1."""

from pycore.readers.files.tables.column import Column
from pycore.readers.files.tables.looks import fits
from pycore.readers.files.tables.roles import Role
from pycore.readers.files.tables.table import Table


def among_contracts(column: Column, own: list[Role], table: Table) -> list[Role]:
    """The column's roles, which stay `own` unless the table has the price of a contract."""
    key = column.heading.key
    if trades_contracts(table):
        if key == "count":
            return [Role.CONTRACTS]
        if _is_contracts_price(column):
            return [Role.PRICE]
        return [Role.FEE] if own and key.endswith("fee") else own
    if is_fractional_price(column) and Role.PRICE not in own:
        return [Role.PRICE]
    # The losses show whether a «Size» is money or contracts.
    if key == "size" and own and not column.has_currency and any(map(is_fractional_price, table.columns)):
        return [*own, Role.CONTRACTS]
    return own


def trades_contracts(table: Table) -> bool:
    return any(map(_counts_contracts, table.columns)) and any(map(_is_contracts_price, table.columns))


def _counts_contracts(column: Column) -> bool:
    """Kalshi calls them a «count»."""
    return ("contracts" in column.heading.said or column.heading.key == "count") and column.is_numeric


def _is_contracts_price(column: Column) -> bool:
    said = column.heading.said
    is_headed = Role.PRICE in column.heading.roles and "price" in said
    return (is_headed or said - {"cents"} == {"in"}) and fits(Role.PRICE, column)


def is_fractional_price(column: Column) -> bool:
    """With no count of contracts beside it, an «Entry» of 25 is more likely money than cents."""
    return _is_contracts_price(column) and (column.sizes.max() < 1 or "price" in column.heading.said)
