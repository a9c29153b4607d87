import java.io.File;
import java.util.HashSet;
import java.util.Set;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.OWLLogicalAxiom;

/** Given STEM, compares the logical axioms of STEM.ofn, with their annotations, to those of the other syntaxes. */
class Compare {
  static Set<OWLLogicalAxiom> load(String path) throws Exception {
    return OWLManager.createOWLOntologyManager().loadOntologyFromOntologyDocument(new File(path)).getLogicalAxioms();
  }

  static Set<OWLLogicalAxiom> without(Set<OWLLogicalAxiom> all, Set<OWLLogicalAxiom> some) {
    var rest = new HashSet<>(all);
    rest.removeAll(some);
    return rest;
  }

  public static void main(String[] stems) throws Exception {
    boolean agree = true;
    for (String stem : stems) {
      var want = load(stem + ".ofn");
      agree &= !want.isEmpty();
      System.out.println(new File(stem).getName() + ": " + want.size() + " axioms");
      for (String suffix : new String[] {"owx", "rdf", "ttl"}) {
        var got = load(stem + "." + suffix);
        if (!got.equals(want)) {
          System.out.println("  " + suffix + " lacks " + without(want, got) + " and adds " + without(got, want));
          agree = false;
        }
      }
    }
    System.exit(agree ? 0 : 1);
  }
}
