package dev.vigil.smt;

import com.microsoft.z3.Context;
import com.microsoft.z3.Model;
import com.microsoft.z3.Native;
import java.util.ArrayList;
import java.util.List;

/**
 * A Z3 context that keeps its terms and models until it is closed. An ordinary one frees them
 * whenever the garbage collector runs, and Z3 then reuses their numbers, which steer its search.
 */
final class RepeatableContext extends Context {
  private final List<Model> models = new ArrayList<>();

  RepeatableContext() {
    super(withoutReferenceCounts());
  }

  private static long withoutReferenceCounts() {
    long configuration = Native.mkConfig();
    long handle = Native.mkContext(configuration);
    Native.delConfig(configuration);
    return handle;
  }

  Model keep(Model model) {
    models.add(model);
    return model;
  }

  @Override
  public void close() {
    super.close();
    models.clear();
  }
}
