"""The unstable quicksort whose order of equal keys decides the last bits of J48's sums."""


def quicksort(items: list[int], keys: list[float]) -> None:
    """Sort `items` in place by keys[item], taking the median of three as the pivot."""
    pending = [(0, len(items) - 1)] if len(items) > 1 else []
    while pending:
        first, last = pending.pop()
        middle = (first + last) // 2
        if keys[items[first]] > keys[items[middle]]:
            items[first], items[middle] = items[middle], items[first]
        if keys[items[first]] > keys[items[last]]:
            items[first], items[last] = items[last], items[first]
        if keys[items[middle]] > keys[items[last]]:
            items[middle], items[last] = items[last], items[middle]
        if last - first < 3:
            continue
        parked = last - 1
        items[middle], items[parked] = items[parked], items[middle]
        pivot = keys[items[parked]]
        left, right = first + 1, parked - 1
        while True:
            while keys[items[left]] < pivot:
                left += 1
            while keys[items[right]] > pivot:
                right -= 1
            if left >= right:
                break
            items[left], items[right] = items[right], items[left]
            left += 1
            right -= 1
        items[left], items[parked] = items[parked], items[left]
        if left - first > 1:
            pending.append((first, left - 1))
        if last - left > 1:
            pending.append((left + 1, last))
