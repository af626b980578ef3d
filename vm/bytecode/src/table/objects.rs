//! Types, objects and namespaces.

#[doc(hidden)]
#[macro_export]
macro_rules! objects_rows {
    ([$next:ident $($later:ident)*] $($rows:tt)*) => {
        $crate::$next! {
            [$($later)*] $($rows)*

            /// Makes a PMC of a class, given by its name, key or namespace or as itself.
            New: "new" (X) -> P, Reads pmc::new;
            /// Makes a PMC of a class, with a value, a size or a hash of attributes.
            NewWith: "new" (X, X) -> P, Reads pmc::new_with;
            /// Makes a PMC of the class at a path below the root namespace.
            RootNew: "root_new" (P) -> P, Reads pmc::root_new;
            /// The same, with a value, a size or a hash of attributes.
            RootNewWith: "root_new" (P, X) -> P, Reads pmc::root_new_with;
            /// Gives the name of the PMC's class.
            TypeOf: "typeof" (P) -> S, Reads class::type_name;
            /// Gives the PMC's class, or the PMCProxy of its built-in type.
            TypeOfPmc: "typeof" (P) -> P, Reads class::class_of;
            /// Gives the PMC's class, as `typeof` does.
            ClassOf: "class" (P) -> P, Reads class::class_of;
            /// Tests whether the PMC's class is the given one or inherits from it.
            Isa: "isa" (P, X) -> I, Reads class::isa;
            /// Tests whether the PMC has a role, such as `array`, `hash` or one that was composed.
            Does: "does" (P, X) -> I, Reads class::does;
            /// Tests whether the PMC has a method.
            Can: "can" (P, S) -> I, Reads class::can;
            /// Gives the PMC's method of that name, and throws if there is none.
            FindMethod: "find_method" (P, S) -> P, Reads class::find_method;
            /// Tests whether the PMC is neither null nor undefined.
            Defined: "defined" (P) -> I, Reads pmc::defined;
            /// Gives a string that shows the PMC's contents.
            GetRepr: "get_repr" (P) -> S, Reads pmc::get_repr;
            /// Gives a number that no other living PMC has.
            GetId: "get_id" (P) -> I, Reads pmc::get_id;
            /// Gives the address of what the PMC points to, or else its own.
            GetAddr: "get_addr" (P) -> I, Reads pmc::get_address;
            /// Makes a copy that can change separately.
            Clone: "clone" (P) -> P, Reads pmc::clone;
            /// Copies a class, and gives the copy the name and parts in a hash.
            CloneWith: "clone" (P, P) -> P, Changes pmc::clone_with;
            /// Gives the first PMC the value of the second operand.
            Assign: "assign" (P, X) -> Updates, Changes pmc::assign;
            /// Makes the first PMC refer to the second.
            SetRef: "setref" (P, P) -> Nothing, Changes pmc::set_reference;
            /// Gives what the PMC refers to.
            Deref: "deref" (P) -> P, Reads pmc::dereference;
            /// Turns the first PMC into a clone of the second, in place.
            Copy: "copy" (P, P) -> Updates, Changes pmc::copy;
            /// Turns the PMC into a fresh one of the given class, in place.
            Morph: "morph" (P, X) -> Updates, Changes pmc::morph;
            /// Makes a class, from a name, a key, a namespace or a hash of its parts.
            NewClass: "newclass" (X) -> P, Changes class::new_class;
            /// Makes an anonymous class with a parent.
            Subclass: "subclass" (X) -> P, Changes class::subclass;
            /// Makes a class with a parent and a name.
            SubclassNamed: "subclass" (X, X) -> P, Changes class::subclass_named;
            /// Gives the class with a name, a key or a namespace, or null.
            GetClass: "get_class" (X) -> P, Reads class::get_class;
            /// Gives a class a further parent.
            AddParent: "addparent" (P, P) -> Nothing, Changes class::add_parent;
            /// Takes a parent from a class.
            RemoveParent: "removeparent" (P, P) -> Nothing, Changes class::remove_parent;
            /// Composes a role into a class or a role.
            AddRole: "addrole" (P, P) -> Nothing, Changes class::add_role;
            /// Gives a class an attribute.
            AddAttribute: "addattribute" (P, S) -> Nothing, Changes class::add_attribute;
            /// Takes an attribute from a class.
            RemoveAttribute: "removeattribute" (P, S) -> Nothing, Changes class::remove_attribute;
            /// Gives a class a method.
            AddMethod: "addmethod" (P, S, P) -> Nothing, Changes class::add_method;
            /// Reads an attribute.
            GetAttribute: "getattribute" (P, S) -> P, Reads class::get_attribute;
            /// Reads the attribute that a given ancestor declares.
            GetAttributeOf: "getattribute" (P, P, S) -> P, Reads class::get_attribute_of;
            /// Writes an attribute.
            SetAttribute: "setattribute" (P, S, P) -> Nothing, Changes class::set_attribute;
            /// Writes the attribute that a given ancestor declares.
            SetAttributeOf: "setattribute" (P, P, S, P) -> Nothing, Changes class::set_attribute_of;
            /// Gives a hash that describes the PMC.
            Inspect: "inspect" (P) -> P, Reads class::inspect;
            /// Gives one fact about the PMC, such as a class's `methods`.
            InspectPart: "inspect" (P, S) -> P, Reads class::inspect_part;
            /// Gives an operator a candidate, for the types named between commas.
            AddMulti: "add_multi" (S, S, P) -> Nothing, Changes class::add_multi;
            /// Gives an operator's nearest candidate for the types named between commas, or null.
            FindMulti: "find_multi" (S, S) -> P, Reads class::find_multi;
            /// Gives the current namespace.
            GetNamespace: "get_namespace" () -> P, Reads global::namespace::<global::Current>;
            /// Gives the namespace at a path below the current namespace, or null.
            GetNamespaceAt: "get_namespace" (P) -> P, Reads global::namespace_at::<global::Current>;
            /// Reads a global of the current namespace, or gives null.
            GetGlobal: "get_global" (S) -> P, Reads global::get::<global::Current>;
            /// Reads a global at a path below the current namespace.
            GetGlobalIn: "get_global" (P, S) -> P, Reads global::get_in::<global::Current>;
            /// Writes a global of the current namespace.
            SetGlobal: "set_global" (S, P) -> Nothing, Changes global::set::<global::Current>;
            /// Writes a global at a path below the current namespace.
            SetGlobalIn: "set_global" (P, S, P) -> Nothing, Changes global::set_in::<global::Current>;
            /// Gives the language's top namespace.
            GetHllNamespace: "get_hll_namespace" () -> P, Reads global::namespace::<global::Language>;
            /// Gives the namespace at a path below the language's top namespace, or null.
            GetHllNamespaceAt: "get_hll_namespace" (P) -> P, Reads global::namespace_at::<global::Language>;
            /// Reads a global of the language's top namespace, or gives null.
            GetHllGlobal: "get_hll_global" (S) -> P, Reads global::get::<global::Language>;
            /// Reads a global at a path below the language's top namespace.
            GetHllGlobalIn: "get_hll_global" (P, S) -> P, Reads global::get_in::<global::Language>;
            /// Writes a global of the language's top namespace.
            SetHllGlobal: "set_hll_global" (S, P) -> Nothing, Changes global::set::<global::Language>;
            /// Writes a global at a path below the language's top namespace.
            SetHllGlobalIn: "set_hll_global" (P, S, P) -> Nothing, Changes global::set_in::<global::Language>;
            /// Gives the root namespace.
            GetRootNamespace: "get_root_namespace" () -> P, Reads global::namespace::<global::Root>;
            /// Gives the namespace at a path below the root namespace, or null.
            GetRootNamespaceAt: "get_root_namespace" (P) -> P, Reads global::namespace_at::<global::Root>;
            /// Reads a global of the root namespace, or gives null.
            GetRootGlobal: "get_root_global" (S) -> P, Reads global::get::<global::Root>;
            /// Reads a global at a path below the root namespace.
            GetRootGlobalIn: "get_root_global" (P, S) -> P, Reads global::get_in::<global::Root>;
            /// Writes a global of the root namespace.
            SetRootGlobal: "set_root_global" (S, P) -> Nothing, Changes global::set::<global::Root>;
            /// Writes a global at a path below the root namespace.
            SetRootGlobalIn: "set_root_global" (P, S, P) -> Nothing, Changes global::set_in::<global::Root>;
            /// Looks in the current namespace, then in the language's top one.
            FindName: "find_name" (S) -> P, Reads global::find;
            /// Looks as `find_name` does, and throws if nothing is there.
            FindSub: "find_sub_not_null" (S) -> P, Reads global::find_sub;
        }
    };
}
