"""Runs the ConnectX agent in the file sys.argv[1] for dropline, by Kaggle's rules.

A request is a line of JSON. One with a seed starts a game. That and an empty one are
answered by "ready". One with an observation is answered by "column N", and the value
that the agent returned. A forfeit is answered by "illegal CAUSE" or "crash CAUSE".
"""
import sys

# The current folder comes first under -c, and must not stand in for the library.
sys.path[:] = [folder for folder in sys.path if folder]
sys.dont_write_bytecode = True

import ast, importlib.machinery, importlib.util, inspect, json, numbers, os, random, re, traceback

del sys.argv[0]
PATH = os.path.abspath(sys.argv[0])
FOLDER = os.path.dirname(PATH)
LIBRARY = list(sys.path)
# This is where Kaggle puts a submission, which has no other way to name its files as it loads.
KAGGLE_FOLDER = "/kaggle_simulations/agent"

kept_modules = set()  # from game to game


class Struct(dict):
    """Is read by attribute and by key. As on Kaggle, setting a key leaves the attribute as it was."""

    def __init__(self, fields=()):
        super().__init__(fields)
        vars(self).update(self)

    def __setattr__(self, name, value):
        vars(self)[name] = self[name] = value


def take_streams():
    """Keeps standard input and output from the agent, whose prints go to standard error."""
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    for stream in sys.stdout, sys.stderr:
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    return requests, answers


def forget_neighbours():
    """Drops the modules from the agent's folder, but for those of a Python that is installed there."""
    inside = os.path.join(FOLDER, "")
    installed = tuple(folder for folder in LIBRARY if folder.startswith(inside))
    places = {name: place_of(module) for name, module in list(sys.modules.items()) if name not in kept_modules}
    for name, place in places.items():
        if place.startswith(inside) and not place.startswith(installed):
            del sys.modules[name]
        else:
            kept_modules.add(name)


def place_of(module):
    """Returns the file or folder that a module came from, without waking one that loads lazily."""
    spec = inspect.getattr_static(module, "__spec__", None)
    if getattr(spec, "has_location", False):
        return spec.origin
    return next(iter(getattr(spec, "submodule_search_locations", None) or [""]))


def compile_agent(source):
    if KAGGLE_FOLDER not in source:
        return compile(source, PATH, "exec")
    tree = ast.parse(source, PATH)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = node.value.replace(KAGGLE_FOLDER, FOLDER)
    return compile(tree, PATH, "exec")


def load(seed):
    """Runs the file afresh, and returns its last callable."""
    forget_neighbours()
    with open(PATH, encoding="utf-8", errors="surrogateescape") as file:
        source = file.read()
    if re.search("^\ufeff|[\udc80-\udcff]", source):
        raise UnicodeError("Kaggle reads only UTF-8 without a byte-order mark, so save the file as that")
    random.seed(seed)
    names = {}
    sys.path[:] = LIBRARY + [FOLDER]
    exec(compile_agent(source), names)
    sys.path.pop()
    # Many import NumPy inside their function, where it would miss the seed and cost a move's time.
    if "numpy" in sys.modules or "numpy" in source and importlib.util.find_spec("numpy"):
        __import__("numpy.random").random.seed(seed % 2**32)
    callables = [value for value in names.values() if callable(value)]
    if not callables:
        raise LookupError("the file defines no function")
    agent = callables[-1]
    if inspect.isfunction(agent) or inspect.ismethod(agent):
        try:
            inspect.signature(agent, follow_wrapped=False).bind(*range(count_arguments(agent)))
        except TypeError:
            raise TypeError(which_agent(agent) + " End the file with def agent(obs, config).") from None
    return agent


def count_arguments(agent):
    """Kaggle goes by the named parameters, and counts a method's self among them."""
    return min(agent.__code__.co_argcount, 2) if hasattr(agent, "__code__") else 2


def act(agent, request):
    request.configuration["__raw_path__"] = PATH
    action = agent(*(request.observation, request.configuration)[:count_arguments(agent)])
    if action is None:
        print("The agent returned None, which Kaggle plays as column 0.", which_agent(agent))
        return "column 0 None (column 0)"
    if isinstance(action, int) and not isinstance(action, bool):
        return "column %d %d" % (action, action)
    if not isinstance(action, (numbers.Number, str)):
        print(which_agent(agent))
    return "illegal returned the type %s, but Kaggle takes only int: return int(...)" % type(action).__name__


def which_agent(agent):
    return "The agent is the last callable in the file, which is %s." % getattr(agent, "__name__", type(agent).__name__)


def cure(error, agent):
    """Returns what to change, for an error that the same code need not meet outside Kaggle."""
    if isinstance(error, NameError) and "'__file__'" in str(error):
        return 'Kaggle sets no __file__, so use config["__raw_path__"] or "%s"' % KAGGLE_FOLDER
    if isinstance(error, ModuleNotFoundError) and importlib.machinery.PathFinder.find_spec(str(error.name), [FOLDER]):
        return "Kaggle finds %s only while the file loads, so import it at the top" % error.name
    if count_arguments(agent) == 0 and agent.__code__.co_flags & inspect.CO_VARARGS:
        return "Kaggle fills only named parameters, not *args, so write def agent(obs, config)"
    return None


def explain(error, agent):
    """Prints the agent's part of the traceback, without the lines of carets, as only its tail is shown."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    text = "".join(traceback.format_exception(type(error), error, trace))
    print(re.sub(r"(?m)^ *[~^]+\n", "", text), end="")
    if agent is not None and trace is None:
        print(which_agent(agent))
    return "crash raised " + ": ".join(filter(None, [type(error).__name__, cure(error, agent)]))


def serve():
    requests, answers = take_streams()
    for line in requests:
        if line == "quit\n":
            return
        request = json.loads(line, object_hook=Struct)
        answer = "ready"
        try:
            if "seed" in request:
                agent = None
                agent = load(request.seed)
            elif request:
                answer = act(agent, request)
        except Exception as error:
            answer = explain(error, agent)
        print(*answer.split(), file=answers, flush=True)


serve()
