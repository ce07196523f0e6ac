def shrink(share):
    return 5 * (1 - share)
