missed = []


def figure(what, value, most=None, unit="", note=""):
    verdict = "" if most is None else f"{'ok' if value <= most else 'MISSED'} (at most {most})"
    if most is not None and value > most:
        missed.append(what)
    print(f"  {what:<58}{value:>9.{2 if isinstance(value, float) else 0}f} {unit:<3} {verdict:<22}{note}", flush=True)


def check(what, holds):
    if not holds:
        missed.append(what)
    print(f"  {what:<72}{'ok' if holds else 'MISSED'}", flush=True)
