package dev.vigil.workspace.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** The engine in a child process, which is killed when it goes past a deadline or memory cap. */
public final class EngineProcess implements Engine {
  private static final int PATROL_MILLIS = 200;
  private static final int OUT_OF_MEMORY_STATUS = 3;
  private static final int KILLED_STATUS = 128 + 9;

  /** Whether this run is the one that records the AOT caches. */
  private final boolean training = System.getenv("VIGIL_TRAIN") != null;

  private final Scratch scratch;
  private final Process process;
  private final Channel channel;
  private final Watchdog watchdog = new Watchdog();
  private final BlockingQueue<Request> requests = new LinkedBlockingQueue<>();
  private final Thread writer = Thread.ofPlatform().daemon().unstarted(this::writeRequests);
  private final Thread onShutdown;
  private volatile Event.@Nullable Died verdict;
  private volatile boolean hasHelpers;

  private EngineProcess(Scratch scratch, Thread onShutdown) throws IOException {
    List<String> command = Installation.javaCommand();
    String cacheFlag = training ? "-XX:AOTCacheOutput=" : "-XX:AOTCache=";
    Installation.file("lib").ifPresent(lib -> command.add(cacheFlag + lib.resolve("engine.aot")));
    Installation.file("lib").ifPresent(lib -> command.add("-Dorg.sqlite.lib.path=" + lib));
    command.add("-Djava.io.tmpdir=" + scratch.folder());
    command.add("dev.vigil.workspace.EngineMain");
    command.add(scratch.folder().toString());
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    // The front's own working directory may be deleted while it runs.
    builder.directory(new File(System.getProperty("java.home")));
    // libclang's signal handlers would fight the JVM's.
    builder.environment().put("LIBCLANG_DISABLE_CRASH_RECOVERY", "1");
    // Its own thread has 8 MiB of stack, which a few thousand "else if" overflow. Ours have more.
    builder.environment().put("LIBCLANG_NOTHREADS", "1");
    // By default glibc hands freed memory back at once, and each parse pays to fault it in again.
    Map.of(
            "MALLOC_ARENA_MAX", 1,
            "MALLOC_TOP_PAD_", 16 << 20,
            "MALLOC_MMAP_THRESHOLD_", 32 << 20,
            "MALLOC_TRIM_THRESHOLD_", 256 << 20)
        .forEach((name, value) -> builder.environment().putIfAbsent(name, value.toString()));
    for (String variable : List.of("TMPDIR", "TMP")) {
      builder.environment().put(variable, scratch.folder().toString());
    }
    this.scratch = scratch;
    this.onShutdown = onShutdown;
    this.process = spawn(builder);
    this.channel = new Channel(process.getInputStream(), process.getOutputStream());
  }

  /** A child that is killed before it has become the engine makes the start itself fail. */
  private static Process spawn(ProcessBuilder builder) throws IOException {
    for (int tries = 1; ; tries++) {
      try {
        return builder.start();
      } catch (IOException e) {
        if (tries == BatchDriver.MAX_BLAMELESS_DEATHS) {
          throw e;
        }
      }
    }
  }

  public static Engine start() {
    // The hook comes first, so that an interrupt at any moment leaves nothing behind.
    CompletableFuture<Optional<EngineProcess>> started = new CompletableFuture<>();
    Thread onShutdown = new Thread(() -> started.join().ifPresent(EngineProcess::stop));
    Scratch scratch = null;
    try {
      Runtime.getRuntime().addShutdownHook(onShutdown);
      scratch = Scratch.create();
      EngineProcess engine = new EngineProcess(scratch, onShutdown);
      engine.writer.start();
      Thread.ofPlatform().daemon().start(engine::patrol);
      started.complete(Optional.of(engine));
      return engine;
    } catch (IllegalStateException shuttingDown) {
      throw new UncheckedIOException("interrupted", new InterruptedIOException());
    } catch (IOException e) {
      if (scratch != null) {
        scratch.remove();
      }
      throw new UncheckedIOException("cannot start the engine: " + e, e);
    } finally {
      started.complete(Optional.empty());
    }
  }

  @Override
  public void send(Request request) {
    if (request instanceof Request.Solve) {
      hasHelpers = true;
    }
    requests.add(request);
  }

  @Override
  public Event receive() throws InterruptedException {
    try {
      Event event = channel.read(Event.class);
      watchdog.observe(event, System.nanoTime());
      return event;
    } catch (IOException e) {
      String reason =
          !process.waitFor(1, SECONDS)
              ? "sent a garbled message"
              : switch (process.exitValue()) {
                case OUT_OF_MEMORY_STATUS -> "ran out of memory";
                case KILLED_STATUS -> Event.Died.KILLED;
                default -> "crashed with status " + process.exitValue();
              };
      stop();
      Event.Died killed = verdict;
      return killed != null ? killed : watchdog.died(reason);
    }
  }

  @Override
  public void close() {
    stop();
    try {
      Runtime.getRuntime().removeShutdownHook(onShutdown);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and finds nothing left to do.
    }
  }

  private synchronized void stop() {
    writer.interrupt();
    if (training) {
      // The JVM writes its cache only on an orderly exit, which the end of its input brings.
      try {
        process.getOutputStream().close();
      } catch (IOException e) {
        process.toHandle().destroyForcibly();
      }
    } else {
      // A checker that the user gave to "vigil invariants" may be running, and may never stop.
      List<ProcessHandle> helpers = hasHelpers ? process.descendants().toList() : List.of();
      process.toHandle().destroyForcibly();
      helpers.forEach(ProcessHandle::destroyForcibly);
    }
    process.onExit().join();
    scratch.remove();
  }

  private void writeRequests() {
    try {
      while (true) {
        channel.write(requests.take());
      }
    } catch (IOException | InterruptedException e) {
      // The engine is gone, which the reader reports.
    }
  }

  private void patrol() {
    try {
      while (!process.waitFor(PATROL_MILLIS, MILLISECONDS)) {
        Optional<Event.Died> death =
            watchdog.verdict(
                System.nanoTime(),
                new Watchdog.Usage(figure("status", "VmRSS:") / 1024, figure("io", "rchar:")));
        if (death.isPresent()) {
          verdict = death.get();
          stop();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Zero where there is no {@code /proc}; the JVM's own limit on its heap is then the only cap. */
  private long figure(String file, String label) {
    try {
      for (String line : Files.readAllLines(Path.of("/proc/" + process.pid() + "/" + file))) {
        if (line.startsWith(label)) {
          return Long.parseLong(line.replaceAll("\\D", ""));
        }
      }
      return 0;
    } catch (IOException e) {
      return 0;
    }
  }
}
