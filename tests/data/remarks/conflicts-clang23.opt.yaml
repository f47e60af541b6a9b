--- !Missed
Pass:            inline
Name:            NotInlined
Function:        baseline
Args:
  - String:          ''''
  - Callee:          gather_bits
  - String:          ', is not inlined into'
  - Caller:          baseline
  - String:          ''': '
  - Reason:          conflicting target features
...
--- !Missed
Pass:            inline
Name:            NeverInline
Function:        baseline
Args:
  - String:          ''''
  - Callee:          gather_bits
  - String:          ''' not inlined into '''
  - Caller:          baseline
  - String:          ''' because it should never be inlined '
  - String:          '(cost=never)'
  - String:          ': '
  - Reason:          conflicting target features
...
--- !Missed
Pass:            inline
Name:            NeverInline
DebugLoc:        { File: features.c, Line: 5, Column: 41 }
Function:        baseline_calls_wide
Args:
  - String:          ''''
  - Callee:          wide
    DebugLoc:        { File: features.c, Line: 2, Column: 0 }
  - String:          ''' not inlined into '''
  - Caller:          baseline_calls_wide
    DebugLoc:        { File: features.c, Line: 5, Column: 0 }
  - String:          ''' because it should never be inlined '
  - String:          '(cost=never)'
  - String:          ': '
  - Reason:          conflicting target features
...
--- !Passed
Pass:            inline
Name:            Inlined
DebugLoc:        { File: features.c, Line: 6, Column: 71 }
Function:        wide_calls_narrow
Args:
  - String:          ''''
  - Callee:          narrow
    DebugLoc:        { File: features.c, Line: 3, Column: 0 }
  - String:          ''' inlined into '''
  - Caller:          wide_calls_narrow
    DebugLoc:        { File: features.c, Line: 6, Column: 0 }
  - String:          ''''
  - String:          ' with '
  - String:          '(cost='
  - Cost:            '-30'
  - String:          ', threshold='
  - Threshold:       '337'
  - String:          ')'
  - String:          ' at callsite '
  - String:          wide_calls_narrow
  - String:          ':'
  - Line:            '0'
  - String:          ':'
  - Column:          '71'
  - String:          ';'
...
--- !Missed
Pass:            inline
Name:            NeverInline
DebugLoc:        { File: features.c, Line: 7, Column: 73 }
Function:        narrow_calls_wide
Args:
  - String:          ''''
  - Callee:          wide
    DebugLoc:        { File: features.c, Line: 2, Column: 0 }
  - String:          ''' not inlined into '''
  - Caller:          narrow_calls_wide
    DebugLoc:        { File: features.c, Line: 7, Column: 0 }
  - String:          ''' because it should never be inlined '
  - String:          '(cost=never)'
  - String:          ': '
  - Reason:          conflicting target features
...
