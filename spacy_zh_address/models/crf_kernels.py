"""Viterbi and forward-backward for the tag layout that crf.py describes.

Offsets into a row of tags are unsigned: they need no check for wrapping, so the loops over labels vectorise.
"""

from typing import Any

import numpy as np

from .kernels import LEAST, Floats, Ints, exp, from_rank, inline, kernel, larger

_NEVER, _ZERO, _ONE = np.float32(-1e30), np.float32(0), np.float32(1)


@inline
def _layout(transitions: Floats) -> Any:
    """The number of labels, and where the I, E and S tags start. B starts at 0, and O is at `single + labels`."""
    labels = np.uint64(len(transitions) - 1)
    return labels, labels, labels + labels, labels + labels + labels


@kernel
def _viterbi(scores: Floats, transitions: Floats, learned: bool, best: Floats, path: Ints) -> None:
    """Write one text's best tags into `path`. `best[t, tag]` becomes the score of the best way to that tag."""
    labels, inside, end, single = _layout(transitions)
    outside = single + labels
    opening = transitions[labels].copy()
    for t in range(len(scores)):
        for a in range(labels):
            running = max(best[t - 1, a], best[t - 1, inside + a]) if t else _NEVER
            best[t, a] = opening[a] + scores[t, a]
            best[t, inside + a] = running + scores[t, inside + a]
            best[t, end + a] = running + scores[t, end + a]
            best[t, single + a] = opening[a] + scores[t, single + a]
        best[t, outside] = top = opening[labels] + scores[t, outside]
        if learned:
            for b in range(len(opening)):
                opening[b] = top + transitions[labels, b]
            for a in range(labels):
                closed = max(best[t, end + a], best[t, single + a])
                for b in range(len(opening)):
                    opening[b] = max(opening[b], closed + transitions[a, b])
        else:
            rank = larger(LEAST, top)
            for tag in range(end, outside):
                rank = larger(rank, best[t, tag])
            opening[:] = from_rank(rank)
    # Walking back, each choice is made again: cheaper than keeping a pointer for every tag.
    label, within = labels, False
    for t in range(len(scores) - 1, -1, -1):
        if within:
            within = best[t, inside + label] > best[t, label]
            path[t] = inside + label if within else label
            continue
        choice, top = outside, best[t, outside] + transitions[labels, label]
        for a in range(labels):
            for tag in (end + a, single + a):
                if best[t, tag] + transitions[a, label] > top:
                    choice, top = tag, best[t, tag] + transitions[a, label]
        path[t], within = choice, choice < single
        label = choice - end if within else choice - single


@kernel
def _forward_backward(scores: Floats, links: Floats, learned: bool, work: Floats) -> float:
    """Sum over one text's paths, in probabilities that are rescaled at each step. Returns the log of the sum.

    `links` is exp(transitions). The rows of `work` become the scaled weight of each tag, alpha and beta, such that a
    tag's probability is alpha * beta.
    """
    labels, inside, end, single = _layout(links)
    outside = single + labels
    weight, alpha, beta = work[0], work[1], work[2]
    flow = links[labels].copy()  # what reaches the start of each label
    log_sum, scale = 0.0, 1.0
    for t in range(len(scores)):
        rank = LEAST
        for tag in range(scores.shape[1]):
            rank = larger(rank, scores[t, tag])
        top = from_rank(rank)
        for tag in range(scores.shape[1]):
            weight[t, tag] = exp(scores[t, tag] - top)
        for a in range(labels):
            running = alpha[t - 1, a] + alpha[t - 1, inside + a] if t else _ZERO
            alpha[t, a] = flow[a] * weight[t, a]
            alpha[t, inside + a] = running * weight[t, inside + a]
            alpha[t, end + a] = running * weight[t, end + a]
            alpha[t, single + a] = flow[a] * weight[t, single + a]
        alpha[t, outside] = flow[labels] * weight[t, outside]
        total = _ZERO
        for tag in range(scores.shape[1]):
            total += alpha[t, tag]
        log_sum, scale = log_sum + top, scale * np.float64(total)
        if not 1e-200 < scale < 1e200:  # a logarithm at every step would take a tenth of the time
            log_sum, scale = log_sum + np.log(scale), 1.0
        for tag in range(scores.shape[1]):
            alpha[t, tag] /= total
            weight[t, tag] /= total
        if learned:
            for b in range(len(flow)):
                flow[b] = alpha[t, outside] * links[labels, b]
            for a in range(labels):
                closed = alpha[t, end + a] + alpha[t, single + a]
                for b in range(len(flow)):
                    flow[b] += closed * links[a, b]
        else:
            closed = _ZERO
            for tag in range(end, np.uint64(scores.shape[1])):
                closed += alpha[t, tag]
            flow[:] = closed
    last = len(scores) - 1
    log_sum += np.log(scale * flow[labels])
    ending = _ONE / flow[labels]
    flow[:] = 0  # now, what follows from the start of each label
    flow[labels] = ending
    for t in range(last, -1, -1):
        for a in range(len(flow) if learned else 1):
            closing = _ZERO
            for b in range(len(flow)):
                closing += links[a, b] * flow[b]
            beta[t, single + np.uint64(a)] = closing
        if not learned:
            for tag in range(single, np.uint64(scores.shape[1])):
                beta[t, tag] = closing
        for a in range(labels):
            running = _ZERO
            if t < last:
                running = weight[t + 1, inside + a] * beta[t + 1, a] + weight[t + 1, end + a] * beta[t + 1, end + a]
            beta[t, a] = beta[t, inside + a] = running
            beta[t, end + a] = beta[t, single + a]
            flow[a] = weight[t, a] * running + weight[t, single + a] * beta[t, single + a]
        flow[labels] = weight[t, outside] * beta[t, outside]
    return log_sum


@kernel
def decode(scores: Floats, lengths: Ints, transitions: Floats) -> tuple[Ints, Floats]:
    labels, learned, links = len(transitions) - 1, transitions.any(), np.exp(transitions)
    work = np.empty((3, lengths.max(), scores.shape[1]), np.float32)
    path = np.empty(lengths.max(), np.int32)
    spans, probabilities = np.empty((3, len(scores)), np.int32), np.empty(len(scores), np.float32)
    count = stop = 0
    for length in lengths:
        start, stop = stop, stop + length
        _viterbi(scores[start:stop], transitions, learned, work[0], path)
        _forward_backward(scores[start:stop], links, learned, work)
        first, probability = 0, _ONE
        for t in range(length):
            tag = path[t]
            if tag < labels or tag >= 3 * labels:
                first, probability = t, work[1, t, tag]
            else:
                probability *= work[0, t, tag]
            if 2 * labels <= tag < 4 * labels:
                spans[0, count], spans[1, count], spans[2, count] = start + first, start + t + 1, tag % labels
                probabilities[count] = min(probability * work[2, t, tag], _ONE)
                count += 1
    return spans[:, :count], probabilities[:count]


@kernel
def expectations(scores: Floats, lengths: Ints, transitions: Floats) -> tuple[float, Floats, Floats]:
    labels, _, end, single = _layout(transitions)
    learned, links = transitions.any(), np.exp(transitions)
    work = np.empty((3, lengths.max(), scores.shape[1]), np.float32)
    weight, alpha, beta = work[0], work[1], work[2]
    tags, pairs = np.empty_like(scores), np.zeros_like(transitions)
    closed, opened = np.empty(len(links), np.float32), np.empty(len(links), np.float32)
    log_sum, stop = 0.0, 0
    for length in lengths:
        start, stop = stop, stop + length
        log_sum += _forward_backward(scores[start:stop], links, learned, work)
        closed[:] = 0
        closed[labels] = 1
        for t in range(length):
            for tag in range(scores.shape[1]):
                tags[start + t, tag] = alpha[t, tag] * beta[t, tag]
            for b in range(labels):
                opened[b] = weight[t, b] * beta[t, b] + weight[t, single + b] * beta[t, single + b]
            opened[labels] = weight[t, single + labels] * beta[t, single + labels]
            for a in range(len(links)):
                for b in range(len(links)):
                    pairs[a, b] += closed[a] * opened[b]
            for a in range(labels):
                closed[a] = alpha[t, end + a] + alpha[t, single + a]
            closed[labels] = alpha[t, single + labels]
        total = (closed * links[:, labels]).sum()
        pairs[:, labels] += closed / total
    return log_sum, tags, pairs * links
