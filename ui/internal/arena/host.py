"""Runs the Kaggle ConnectX agent in the file sys.argv[1] for dropline.

A request is a line of JSON. One with a seed starts a game, and is answered by
"ready"; one with an observation is answered by "column N" or "other TEXT".
After an exception the answer is "raised TEXT".
"""
import sys

# The current folder comes first under -c, and must not stand in for the library.
sys.path[:] = [folder for folder in sys.path if folder]
sys.dont_write_bytecode = True

import importlib.util, inspect, json, operator, os, random, re, traceback


class Struct(dict):
    """Is read by attribute and by key."""

    def __init__(self, *args, **fields):
        super().__init__(*args, **fields)
        self.__dict__ = self

    def __reduce__(self):
        return Struct, (dict(self),)


def take_streams():
    """Keeps standard input and output from the agent, whose prints go to standard error."""
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    for stream in sys.stdout, sys.stderr:
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    return requests, answers


def load(path, seed):
    """Runs the file afresh. Returns its last callable and how many arguments that takes."""
    random.seed(seed)
    with open(path, "rb") as file:
        source = file.read()
    if source[:2] in (b"\xff\xfe", b"\xfe\xff"):
        source = source.decode("utf-16")
    names = {"__file__": path}
    exec(compile(source, path, "exec"), names)
    # Many import NumPy inside their function, where it would miss the seed and cost a move's time.
    if "numpy" in sys.modules or "numpy" in str(source) and importlib.util.find_spec("numpy"):
        __import__("numpy.random").random.seed(seed % 2**32)
    callables = [value for value in names.values() if callable(value)]
    if not callables:
        raise LookupError("the file defines no function")
    agent = callables[-1]
    for count in 2, 1, 0:
        try:
            inspect.signature(agent, follow_wrapped=False).bind(*range(count))
            return agent, count
        except (TypeError, ValueError):
            pass
    raise TypeError("%s is the last callable in the file, but does not take (observation, configuration)" % name_of(agent))


def name_of(agent):
    return getattr(agent, "__name__", type(agent).__name__)


def describe(action, agent):
    if isinstance(action, float) and action.is_integer():
        action = int(action)
    try:
        return "column %d" % operator.index(action)
    except TypeError:
        print("The agent is the last callable in the file, which is %s." % name_of(agent))
        # An address would make each game's cause a different one.
        return "other %.60s" % re.sub(r" at 0x\w+", "", repr(action))


def print_traceback(error):
    """Prints the agent's part of it, without the lines of carets, as only its tail is shown."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    text = "".join(traceback.format_exception(type(error), error, trace))
    print(re.sub(r"(?m)^ *[~^]+\n", "", text), end="")


def serve(path):
    requests, answers = take_streams()
    sys.path.append(os.path.dirname(path))
    for line in requests:
        if line == "quit\n":
            return
        request = json.loads(line, object_hook=Struct)
        try:
            if "seed" in request:
                agent, count = load(path, request.seed)
                answer = "ready"
            else:
                request.configuration["__raw_path__"] = path
                answer = describe(agent(*(request.observation, request.configuration)[:count]), agent)
        except Exception as error:
            print_traceback(error)
            answer = "raised " + type(error).__name__
        print(*answer.split(), file=answers, flush=True)


del sys.argv[0]
serve(os.path.abspath(sys.argv[0]))
