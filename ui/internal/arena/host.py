"""Runs the ConnectX agent in the file sys.argv[1] for dropline, by Kaggle's rules.

A request is a line of JSON. The first with a seed loads the agent, and a later one only
seeds it again. Those and an empty one are answered by "ready". One with an observation is
answered by "column N", and the value that the agent returned. A forfeit is answered by
"illegal CAUSE" or "crash CAUSE".
"""
import sys

# The current folder comes first under -c, and must not stand in for the library.
sys.path[:] = [folder for folder in sys.path if folder]
sys.dont_write_bytecode = True

import ast, importlib.machinery, importlib.util, inspect, io, json, numbers, os, random, re, traceback

del sys.argv[0]
PATH = os.path.abspath(sys.argv[0])
FOLDER = os.path.dirname(PATH)
# This is where Kaggle puts a submission, which has no other way to name its files as it loads.
KAGGLE_FOLDER = "/kaggle_simulations/agent"


class Struct(dict):
    """Is read by attribute and by key. As on Kaggle, setting a key leaves the attribute as it was."""

    def __init__(self, **fields):
        super().__init__(fields)
        vars(self).update(self)

    def __setattr__(self, name, value):
        vars(self)[name] = self[name] = value


class TextOnly(io.TextIOBase):
    """Passes text on. Like the stream that Kaggle gives an agent, it has no file and no bytes behind it."""

    def __init__(self, stream):
        self.write = stream.write
        self.flush = stream.flush


class NumPySeeder:
    """Seeds NumPy as it is imported. To import it first would defeat an agent that sets it up by the environment."""

    def __init__(self, seed):
        self.seed = seed

    def find_spec(self, name, path, target=None):
        if name != "numpy.random":
            return None
        spec = importlib.machinery.PathFinder.find_spec(name, path)
        run = spec.loader.exec_module

        def run_and_seed(module):
            run(module)
            module.seed(self.seed % 2**32)

        spec.loader.exec_module = run_and_seed
        return spec


def take_streams():
    """Keeps standard input and output from the agent, whose prints go to standard error."""
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    sys.stdout = sys.stderr = TextOnly(sys.stderr)
    return requests, answers


def compile_agent(source):
    if KAGGLE_FOLDER not in source:
        return compile(source, PATH, "exec")
    tree = ast.parse(source, PATH)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = node.value.replace(KAGGLE_FOLDER, FOLDER)
    return compile(tree, PATH, "exec")


def load(seed):
    """Runs the file, and returns its last callable."""
    with open(PATH, encoding="utf-8", errors="surrogateescape") as file:
        source = file.read()
    if re.search("^\ufeff|[\udc80-\udcff]", source):
        raise UnicodeError("Kaggle reads only UTF-8 without a byte-order mark, so save the file as that")
    random.seed(seed)
    sys.meta_path.insert(0, NumPySeeder(seed))
    names = {}
    sys.path.append(FOLDER)
    exec(compile_agent(source), names)
    sys.path.pop()
    # Many import NumPy inside their function, where it would cost a move's time.
    if "numpy" in source and importlib.util.find_spec("numpy"):
        importlib.import_module("numpy.random")
    seed_numpy(seed)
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


def seed_numpy(seed):
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(seed % 2**32)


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
    if isinstance(error, AttributeError) and TextOnly.__name__ in str(error):
        return "Kaggle's sys.stdout and sys.stderr take only text, so use print"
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
    agent = None
    for line in requests:
        if line == "quit\n":
            return
        request = json.loads(line, object_hook=lambda fields: Struct(**fields))
        answer = "ready"
        try:
            if "seed" in request and agent is None:
                agent = load(request.seed)
            elif "seed" in request:
                random.seed(request.seed)
                seed_numpy(request.seed)
            elif request:
                answer = act(agent, request)
        except Exception as error:
            answer = explain(error, agent)
        print(*answer.split(), file=answers, flush=True)


serve()
